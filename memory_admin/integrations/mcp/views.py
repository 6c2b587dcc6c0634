from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import Json

from memory_admin.integrations.mcp.origins import is_foreign
from runs.queries.agents import settings_of
from runs.tools import Caller
from spaces import scopes, values
from spaces.api.base import NO_KEY, KeyAuth
from spaces.errors import Forbidden, Invalid


class Named(values.Input):
    plain: values.Identifier | None = None
    quoted: Json[values.Identifier] | None = None

    @property
    def run(self) -> str | None:
        return self.plain or self.quoted


def header(request: HttpRequest, name: str) -> str:
    """A server or proxy may blank a header that is not ASCII. Read as no scope, that could publish a fact."""
    value = request.headers.get(name)
    if value == "" or not (value or "").isascii():
        raise Invalid(_("The header %s is empty or not ASCII. Send it as JSON with \\u escapes.") % name)
    return value or ""


def run_in(request: HttpRequest) -> str | None:
    text = header(request, "X-Memory-Run")
    return values.parse(Named, {"quoted" if text.startswith('"') else "plain": text or None}).run


@csrf_exempt
def mcp(request: HttpRequest) -> HttpResponse:
    if is_foreign(request):
        return JsonResponse({"detail": _("MCP does not take calls from another site's pages.")}, status=403)
    return serve(request)


@require_POST
def serve(request: HttpRequest) -> HttpResponse:
    from memory_admin.integrations.mcp.server import answer  # noqa: PLC0415 (the SDK takes most of a second to import)

    actor = KeyAuth()(request)
    if actor is None:
        return JsonResponse({"detail": NO_KEY}, status=401, headers={"WWW-Authenticate": "Bearer"})
    if not actor.is_agent:
        raise Forbidden(_("MCP takes an agent's key."))
    caller = Caller.of(settings_of(actor), scopes.parse(header(request, "X-Memory-Scope")), run_in(request))
    passed = {
        name: value
        for name, value in request.headers.items()
        if name.lower().startswith(("mcp-", "accept", "content-type")) and value.isascii()
    }
    reply = async_to_sync(answer)(caller, passed, request.body)
    return HttpResponse(
        reply.content, status=reply.status_code, content_type=reply.headers.get("content-type")
    )
