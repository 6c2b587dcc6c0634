"""Django reads a request that states no length as empty, which would silently drop a chunked body."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from spaces.limits import REQUEST_BYTES

BLOCK = 2**16


def with_length(application: WSGIApplication) -> WSGIApplication:
    """Reading stops just past the limit, where the request is refused like any other of that length."""

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ.get("CONTENT_LENGTH") and environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            body = BytesIO()
            while body.tell() <= REQUEST_BYTES and (block := environ["wsgi.input"].read(BLOCK)):
                body.write(block)
            environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
        return application(environ, start_response)

    return measured
