"""The HTTP API: every app's routers, and errors as `{"detail": …}`."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from ninja.renderers import BaseRenderer
from pydantic_core import from_json, to_json

from spaces.api.base import NO_KEY, KeyAuth, LoginAuth
from spaces.errors import Invalid

ROUTERS = [
    "spaces.api.spaces",
    "facts.api.settings",
    "graphs.api.preview",
    "runs.api.memory",
    "facts.api.facts",
    "facts.api.bulk",
    "runs.api.presets",
    "graphs.api.review",
    "graphs.api.writes",
    "graphs.api.reads",
    "runs.api.agents",
    "runs.api.runs",
    "customers.api.conversations",
    "customers.api.customers",
    "customers.api.memories",
    "insights.api",
    "memory_admin.erasure.api",
    "memory_admin.files.importing.api",
    "memory_admin.files.exporting.api",
    "spaces.api.events",
    "facts.api.undo",
    "spaces.api.people",
    "spaces.api.workspace",
]


class StrictParser(Parser):
    """Unlike `json`, this refuses deep nesting and lone surrogates, and says where they are."""

    def parse_body(self, request: HttpRequest) -> Any:
        return from_json(request.body, allow_inf_nan=False)


class Renderer(BaseRenderer):
    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return to_json(data)


def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    # A place reads ("body", argument, field, …) or ("query", field); callers know only the fields.
    errors = [
        each | {"loc": each["loc"][2 if each["loc"][0] == "body" else 1 :] or each["loc"][:1]}
        for each in error.errors
    ]
    return JsonResponse({"detail": str(Invalid.from_pydantic(errors))}, status=Invalid.status)


def unauthenticated(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return JsonResponse({"detail": NO_KEY}, status=401, headers={"WWW-Authenticate": "Bearer"})


def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    detail = f"{error}: {error.__cause__}" if error.__cause__ else str(error)
    return JsonResponse({"detail": detail}, status=error.status_code)


def word_errors(api: NinjaAPI) -> None:
    api.exception_handler(ValidationError)(invalid)
    api.exception_handler(AuthenticationError)(unauthenticated)
    api.exception_handler(HttpError)(unreadable)


api = NinjaAPI(
    title="Memory Admin",
    version="1",
    urls_namespace="api",
    auth=[KeyAuth(), LoginAuth()],
    parser=StrictParser(),
    renderer=Renderer(),
)
for module in ROUTERS:
    api.add_router("", f"{module}.router")
word_errors(api)
