"""What calls take and answer with. Times in answers are ISO 8601 text."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, Literal, TypedDict

Json = dict[str, Any]
Scope = Mapping[str, str]
Kind = Literal["fact", "preference", "profile", "entity", "episodic", "event", "procedure", "note"]


class Start(TypedDict, total=False):
    """Give `customer` or `phone`. An agent's own key needs no `agent`."""

    id: str
    agent: str
    customer: str
    phone: str
    name: str
    channel: Literal["phone", "chat", "web"]
    draft: bool


class FactFields(TypedDict, total=False):
    scope: Scope
    summary: str
    kind: Kind
    importance: float
    metadata: Json
    ttl_seconds: float
    expires_at: datetime | str
    observed_at: datetime | str
    key: str
    run: str
    quote: str
    sensitive: bool
    matter: Literal["issue", "promise"]
    due_on: date | str
    ends_on: date | str


class RecallFields(TypedDict, total=False):
    scope: Scope
    limit: int
    preset: str
    run: str
    kind: Kind
    metadata: Json
    since: datetime | str
    before: datetime | str
    as_of: datetime | str


class Fact(TypedDict):
    """The fields that most callers read. The API's reference has the rest."""

    id: int
    content: str
    summary: str
    kind: Kind
    importance: float
    metadata: Json
    scope: dict[str, str]
    state: str
    key: str | None
    version: int
    observed_at: str
    expires_at: str | None
    created_at: str


class WrittenFact(Fact):
    outcome: str
    event: int


class RecalledFact(Fact):
    score: float
    parts: dict[str, float]
