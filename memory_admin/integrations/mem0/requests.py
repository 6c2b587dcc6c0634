"""What the client sends. Whatever is not declared here is refused by name, and so never ignored."""

import ast
from datetime import date, datetime, time
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from spaces import limits
from spaces.queries.workspace import workspace_zone
from spaces.values import Content, Identifier, Input, Limit, Metadata, Moment, Query, Share

SCOPE_KEYS = {"user_id": "customer", "agent_id": "agent", "app_id": "app"}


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


class Period(Supported):
    gte: Moment | None = None
    lt: Moment | None = None


class Filters(Identity):
    metadata: Metadata = {}
    created_at: Period = Period()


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
        given = [
            each.model_dump(include=set(Identity.model_fields), exclude_none=True)
            for each in (self, self.filters)
        ]
        self.filters = self.filters.model_copy(update=joined(given))
        return self

    @property
    def labels(self) -> dict[str, str]:
        """A run is part of the scope only where there is no user, so that its memories are still private."""
        keys = SCOPE_KEYS if self.filters.user_id else SCOPE_KEYS | {"run_id": "run"}
        return {key: value for name, key in keys.items() if (value := getattr(self.filters, name))}


class Message(Supported):
    role: Literal["user", "assistant", "system", "tool"]
    content: Content
    name: Identifier | None = None


class Dated(Supported):
    timestamp: Moment | None = None
    expiration_date: date | None = None

    @property
    def expires_at(self) -> datetime | None:
        return (
            datetime.combine(self.expiration_date, time.max, workspace_zone())
            if self.expiration_date
            else None
        )


class Add(Filtered, Dated):
    messages: Annotated[list[Message], Field(min_length=1, max_length=limits.BATCH_FACTS)]
    metadata: Metadata = {}
    infer: bool = True
    async_mode: bool = False  # Either way, the memories are there when the call returns.
    output_format: Literal["v1.1"] = "v1.1"
    version: Literal["v2", "v3"] = "v3"


class Search(Filtered):
    query: Query
    metadata: Metadata = {}
    top_k: Limit | None = None
    limit: Limit | None = None
    threshold: Share = 0
    rerank: bool = False
    keyword_search: bool = True  # Keywords always count.
    version: Literal["v2", "v3"] = "v3"


class GetAll(Filtered):
    version: Literal["v2", "v3"] = "v3"


class Pages(Supported):
    page: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    page_size: Annotated[int, Field(ge=1, le=limits.BATCH_FACTS)] = 100


class Update(Supported):
    text: Content | None = None
    metadata: Metadata | None = None
