"""What the client sends. An option that is not declared here is refused by name."""

import ast
import re
from datetime import date, datetime, time
from typing import Annotated, Any, Literal, Self

from django.utils import timezone
from pydantic import BeforeValidator, Field, field_validator, model_validator

from facts.models import Kind
from runs.inputs import Turn
from spaces import limits
from spaces.queries.workspace import workspace_zone
from spaces.values import Content, Identifier, Input, Limit, Metadata, Moment, Query, Share

SCOPE_KEYS = {"user_id": "customer", "agent_id": "agent", "app_id": "app"}
MOST_ALTERNATIVES = 20
DAY = re.compile(r"\d{4}-\d\d-\d\d")


class Supported(Input):
    @model_validator(mode="before")
    @classmethod
    def refuse_the_rest(cls, given: Any) -> Any:
        if isinstance(given, dict) and (unknown := given.keys() - cls.model_fields.keys()):
            raise ValueError(f"Memory Admin does not support {', '.join(sorted(map(str, unknown)))}")
        return given


class Identity(Supported):
    user_id: Identifier | None = None
    agent_id: Identifier | None = None
    app_id: Identifier | None = None
    run_id: Identifier | None = None

    @model_validator(mode="after")
    def refuse_wildcards(self) -> Self:
        if "*" in (self.user_id, self.agent_id, self.app_id, self.run_id):
            raise ValueError("Memory Admin does not support the wildcard *")
        return self

    @property
    def ids(self) -> dict[str, str]:
        return self.model_dump(include=set(Identity.model_fields), exclude_none=True)

    @property
    def labels(self) -> dict[str, str]:
        """A run is part of the scope only where there is no user, so that its memories are still private."""
        keys = SCOPE_KEYS if self.user_id else SCOPE_KEYS | {"run_id": "run"}
        return {key: value for name, key in keys.items() if (value := getattr(self, name))}


def end_of_day(moment: Any) -> Any:
    """An inclusive bound that is only a date takes in all of that day."""
    return f"{moment}T23:59:59.999999" if isinstance(moment, str) and DAY.fullmatch(moment) else moment


Until = Annotated[Moment, BeforeValidator(end_of_day)]


class Period(Supported):
    gt: Moment | None = None
    gte: Moment | None = None
    lt: Moment | None = None
    lte: Until | None = None


class Filters(Identity):
    metadata: Metadata = {}
    created_at: Period = Period()


class ReadFilters(Filters):
    OR: Annotated[list[Identity], Field(min_length=1, max_length=MOST_ALTERNATIVES)] | None = None


def joined(parts: list[Any]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for part in parts:
        if not isinstance(part, dict):
            raise ValueError("a filter is an object")
        for name, value in part.items():
            if merged.setdefault(name, value) != value:
                raise ValueError(f"{name} is given twice, with different values")
    return merged


def flattened(filters: Any) -> Any:
    """One level of AND is the same as listing its parts. `delete_all` sends its filters as a Python repr."""
    if isinstance(filters, str):
        try:
            filters = ast.literal_eval(filters[: limits.QUERY_CHARACTERS])
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            raise ValueError("cannot be read") from None
    if isinstance(filters, dict) and isinstance(filters.get("AND"), list):
        return joined([{name: value for name, value in filters.items() if name != "AND"}, *filters["AND"]])
    return filters


class Filtered(Identity):
    """The identity may stand at the top level or inside `filters`."""

    filters: Annotated[Filters, BeforeValidator(flattened)] = Filters()

    @model_validator(mode="after")
    def gather_identity(self) -> Self:
        ids = joined([self.ids, self.filters.ids])
        self.filters = self.filters.model_copy(update=ids)
        for name, value in ids.items():
            setattr(self, name, value)
        return self


class Read(Filtered):
    filters: Annotated[ReadFilters, BeforeValidator(flattened)] = ReadFilters()
    categories: list[Kind] = []
    fields: list[Identifier] = []
    latest_only: bool = True  # Replaced memories are never given.
    show_expired: Literal[False] = False
    output_format: Literal["v1.1"] = "v1.1"
    version: Literal["v2", "v3"] = "v3"

    @property
    def alternatives(self) -> list[Identity]:
        """Each part of the `OR`, with the ids that stand beside it."""
        return [Identity(**joined([self.ids, each.ids])) for each in self.filters.OR or []]

    @property
    def subject(self) -> Identity:
        """Whom the read is logged for."""
        named = {name: value for each in [*self.alternatives, self] for name, value in each.ids.items()}
        return Identity(**named)

    @model_validator(mode="after")
    def for_one_user(self) -> Self:
        """The query is logged under its user, where erasing that user finds it."""
        if not all(each.ids for each in self.filters.OR or []):
            raise ValueError("each part of an OR needs a user_id, agent_id, app_id or run_id")
        if len({each.user_id for each in self.alternatives} - {None}) > 1:
            raise ValueError("Memory Admin does not support an OR of several users")
        return self


class Message(Turn):
    @field_validator("content", mode="before")
    @classmethod
    def as_parts(cls, content: Any) -> Any:
        """mem0 sends an image or a file as one part, with no list around it."""
        return [content] if isinstance(content, dict) else content


class Expiring(Supported):
    expiration_date: date | None = None

    @property
    def expires_at(self) -> datetime | None:
        return (
            datetime.combine(self.expiration_date, time.max, workspace_zone())
            if self.expiration_date
            else None
        )


class Add(Filtered, Expiring):
    messages: Annotated[list[Message], Field(min_length=1, max_length=limits.BATCH_FACTS)]
    metadata: Metadata = {}
    timestamp: Moment | None = None
    infer: bool = True
    async_mode: bool = False  # Either way, the memories are there when the call returns.
    output_format: Literal["v1.1"] = "v1.1"
    version: Literal["v2", "v3"] = "v3"


class Search(Read):
    query: Query
    metadata: Metadata = {}
    top_k: Limit | None = None
    limit: Limit | None = None
    threshold: Share = 0
    rerank: bool = False
    keyword_search: bool = True  # Keywords always count.
    source: Identifier | None = None  # Names the calling product, for mem0's statistics.


class GetAll(Read):
    start_date: Moment | None = None
    end_date: Until | None = None


class Pages(Supported):
    page: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    page_size: Annotated[int, Field(ge=1, le=limits.BATCH_FACTS)] = 100

    @property
    def rows(self) -> slice:
        return slice((self.page - 1) * self.page_size, self.page * self.page_size)


class Update(Expiring):
    text: Content | None = None
    metadata: Metadata | None = None

    @model_validator(mode="after")
    def with_future_expiry(self) -> Self:
        if "expiration_date" in self.model_fields_set and not self.expires_at:
            raise ValueError("Memory Admin does not support clearing expiration_date")
        if self.expires_at and self.expires_at <= timezone.now():
            raise ValueError("expiration_date has passed. To expire a memory now, delete it")
        return self


class Delete(Supported):
    delete_linked: bool = False  # Earlier versions are out of use already.


class Named(Supported):
    memory_id: Identifier


class NamedUpdate(Named, Update):
    pass


class BatchUpdate(Supported):
    memories: Annotated[list[NamedUpdate], Field(max_length=limits.BATCH_FACTS)]


class BatchDelete(Supported):
    memories: Annotated[list[Named], Field(max_length=limits.BATCH_FACTS)]


class Feedback(Named):
    feedback: Literal["POSITIVE", "NEGATIVE", "VERY_NEGATIVE"]
    feedback_reason: Query = ""  # Only the count is kept.
