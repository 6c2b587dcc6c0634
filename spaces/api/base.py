"""What every router shares: who is calling, and the shape of lists and changes."""

from typing import Annotated, Generic, TypeVar

from django.http import HttpRequest
from ninja import Field, Schema
from ninja.security import HttpBearer, SessionAuth

from spaces import scopes
from spaces.actions.keys import authenticate
from spaces.models import Actor
from spaces.paging import PAGE_SIZE
from spaces.read_only import refuse_viewers_changes
from spaces.values import Labels, Limit, Line, Query

T = TypeVar("T")
NO_KEY = "The key is missing, unknown, expired or revoked. Send it as `Authorization: Bearer KEY`."


class ApiRequest(HttpRequest):
    auth: Actor


class KeyAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        if actor := authenticate(token):
            refuse_viewers_changes(request, actor)
        return actor


class LoginAuth(SessionAuth):
    """The console's session. Without one, the answer is 401 and not a complaint about CSRF."""

    def __call__(self, request: HttpRequest) -> object:
        if "Authorization" in request.headers or not request.user.is_authenticated:
            return None
        refuse_viewers_changes(request, request.user)
        return super().__call__(request)


class Paging(Schema):
    cursor: Query | None = None
    limit: Limit = PAGE_SIZE


class Scoped(Schema):
    scope: Annotated[Query, Field(description='JSON, such as {"customer": "c-17"}')] = ""

    @property
    def labels(self) -> Labels:
        return scopes.parse(self.scope)


class Referenced(Schema):
    reference: Annotated[Line, Field(description="Your number for the request, kept with its record.")] = ""


class Items(Schema, Generic[T]):
    items: list[T]
    next: str | None = None


class Changed(Schema):
    event: int


class Counted(Schema):
    count: int
    event: int | None


class Started(Schema):
    job: int
