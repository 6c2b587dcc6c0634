from datetime import date, datetime
from typing import Any

from pydantic import BaseModel

from facts.models import Kind, Matter, Outcome, State


class FactOut(BaseModel):
    id: int
    content: str
    summary: str
    kind: Kind
    importance: float
    metadata: dict[str, Any]
    scope: dict[str, str]
    state: State
    sensitive: bool
    key: str | None
    run: str | None
    version: int
    successor: int | None
    times_written: int
    times_reused: int
    times_useful: int
    times_wrong: int
    observed_at: datetime
    expires_at: datetime | None
    matter: Matter | None
    due_on: date | None
    ends_on: date | None
    closed_at: datetime | None
    created_at: datetime
    written_at: datetime
    recalled_at: datetime | None


class ChangedFact(FactOut):
    event: int


class WrittenFact(ChangedFact):
    outcome: Outcome


class WrittenFacts(BaseModel):
    items: list[WrittenFact]
    event: int


class RecalledFact(FactOut):
    score: float
    parts: dict[str, float]


class WriteOut(BaseModel):
    id: int
    content: str
    outcome: Outcome
    actor: str | None
    run: str
    quote: str
    observed_at: datetime
    created_at: datetime
