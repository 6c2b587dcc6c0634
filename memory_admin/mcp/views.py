from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from runs.queries.agents import settings_of
from runs.tools import Caller
from spaces import scopes, values
from spaces.api.base import NO_KEY, KeyAuth
from spaces.errors import Forbidden, Invalid


class Named(values.Input):
    run: values.Identifier | None


def header(request: HttpRequest, name: str) -> str:
    try:
        return request.headers.get(name, "").encode("latin-1").decode()  # WSGI hands bytes over as Latin-1.
    except UnicodeError:
        raise Invalid(_("The header %s is not UTF-8.") % name) from None


@csrf_exempt
@require_POST
def mcp(request: HttpRequest) -> HttpResponse:
    from memory_admin.mcp.server import answer  # noqa: PLC0415 (the SDK takes most of a second to import)

    actor = KeyAuth()(request)
    if actor is None:
        return JsonResponse({"detail": NO_KEY}, status=401, headers={"WWW-Authenticate": "Bearer"})
    if not actor.is_agent:
        raise Forbidden(_("MCP takes an agent's key."))
    run = values.parse(Named, {"run": header(request, "X-Memory-Run") or None}).run
    caller = Caller.of(settings_of(actor), scopes.parse(header(request, "X-Memory-Scope")), run)
    passed = {
        name: value
        for name, value in request.headers.items()
        if name.lower().startswith(("mcp-", "accept", "content-type")) and value.isascii()
    }
    reply = async_to_sync(answer)(caller, passed, request.body)
    return HttpResponse(
        reply.content, status=reply.status_code, content_type=reply.headers.get("content-type")
    )
