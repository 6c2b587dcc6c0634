"""The HTTP API: every app's routers, and errors as `{"detail": …}`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from ninja.renderers import BaseRenderer
from pydantic_core import from_json, to_json

from spaces.api.base import NO_KEY, KeyAuth, LoginAuth, Paging
from spaces.errors import Invalid

ROUTERS = [
    "spaces.api.spaces",
    "facts.api.settings",
    "graphs.api.preview",
    "runs.api.memory",
    "facts.api.facts",
    "facts.api.bulk",
    "facts.api.items",
    "runs.api.presets",
    "graphs.api.review",
    "graphs.api.writes",
    "graphs.api.reads",
    "runs.api.agents",
    "runs.api.runs",
    "runs.api.models",
    "customers.api.conversations",
    "customers.api.customers",
    "customers.api.memories",
    "insights.api",
    "webhooks.api",
    "memory_admin.erasure.api",
    "memory_admin.files.importing.api",
    "memory_admin.files.exporting.api",
    "spaces.api.events",
    "facts.api.undo",
    "spaces.api.people",
    "spaces.api.keys",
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


def refuse_unknown_parameters(view: Any) -> Callable[..., Any]:
    """A misspelt parameter is refused as a field is, because ignoring `scop` would widen a call."""
    operation = view._ninja_operation
    queries = [model for model in operation.models if model.__ninja_param_source__ == "query"]
    known = {name for model in queries for name in model.__ninja_flatten_map__}
    answer: Any = operation.response_models.get(200)
    shape = answer.model_fields["response"].annotation if hasattr(answer, "model_fields") else None
    if "GET" in operation.methods and "next" in getattr(shape, "model_fields", ()):
        known |= Paging.model_fields.keys()  # Clients page every list alike, even one that comes whole.

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> Any:
        if unknown := [name for name in request.GET if name not in known]:
            raise ValidationError([{"type": "extra_forbidden", "loc": ("query", name)} for name in unknown])
        return view(request, **arguments)

    return checked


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
api.add_decorator(refuse_unknown_parameters)
for module in ROUTERS:
    api.add_router("", f"{module}.router")
word_errors(api)
