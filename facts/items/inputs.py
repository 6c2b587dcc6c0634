from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from spaces import limits
from spaces.values import Input, Labels, Limit, Query

Label = Annotated[str, StringConstraints(min_length=1, max_length=limits.ID_CHARACTERS)]
Path = Annotated[list[Label], Field(max_length=limits.SCOPE_KEYS)]


class Within(Input):
    scope: Annotated[Labels, Field(description="Items under any other scope are out of sight.")] = {}


class Address(Within):
    namespace: Path
    key: Annotated[str, StringConstraints(max_length=limits.ID_CHARACTERS)]


class Get(Address):
    refresh_ttl: bool = False


class Put(Address):
    namespace: Annotated[Path, Field(min_length=1)]
    value: dict[str, Any]
    index: Annotated[bool, Field(description="False keeps it out of searches with a query.")] = True
    summary: Annotated[str, StringConstraints(max_length=limits.CONTENT_CHARACTERS)] = ""
    ttl_seconds: Annotated[float, Field(gt=0, le=limits.TTL_SECONDS)] | None = None


class Slice(Within):
    offset: Annotated[int, Field(ge=0, lt=2**31)] = 0
    limit: Limit = 10


class Search(Slice):
    prefix: Path = []
    query: Query = ""
    filter: dict[str, Any] = {}
    refresh_ttl: bool = False


class Condition(Input):
    at: Literal["prefix", "suffix"]
    path: Annotated[Path, Field(description="`*` stands for any one label.")]

    def matches(self, namespace: tuple[str, ...]) -> bool:
        size = len(self.path)
        part = namespace[:size] if self.at == "prefix" else namespace[len(namespace) - size :]
        return len(namespace) >= size and all(
            wanted in ("*", label) for wanted, label in zip(self.path, part, strict=True)
        )


class Namespaces(Slice):
    conditions: Annotated[list[Condition], Field(max_length=10)] = []
    max_depth: Annotated[int, Field(ge=0)] | None = None
