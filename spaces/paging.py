"""Lists page by key, so that a late page costs what the first does."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import BigIntegerField, F, Func, Model, QuerySet, Value
from django.db.models.lookups import GreaterThan, LessThan
from django.utils.translation import gettext as _

from spaces.errors import Invalid

PAGE_SIZE = 50
T = TypeVar("T")
U = TypeVar("U")
M = TypeVar("M", bound=Model)


@dataclass
class Page(Generic[T]):
    items: list[T]
    next: str | None = None

    def map_all(self, convert: Callable[[list[T]], list[U]]) -> "Page[U]":
        return Page(convert(self.items), self.next)

    def map(self, convert: Callable[[T], U]) -> "Page[U]":
        return Page([convert(item) for item in self.items], self.next)


class Row(Func):
    function = "ROW"
    output_field = BigIntegerField()


def read_cursor(cursor: str, length: int) -> list[int]:
    if not re.fullmatch(r"\.".join(["[0-9]{1,18}"] * length), cursor):
        raise Invalid(_("cursor: pass the `next` value of the page before."))
    return [int(part) for part in cursor.split(".")]


def paginate(
    rows: QuerySet[M], cursor: str | None, limit: int = PAGE_SIZE, order: Sequence[str] = ("-id",)
) -> Page[M]:
    """`order` names whole-number fields, all in one direction, and ends with a unique one."""
    fields = [name.lstrip("-") for name in order]
    if cursor:
        beyond = LessThan if order[0].startswith("-") else GreaterThan
        last = read_cursor(cursor, len(fields))
        rows = rows.filter(beyond(Row(*map(F, fields)), Row(*map(Value, last))))
    items = list(rows.order_by(*order)[: limit + 1])
    if len(items) <= limit:
        return Page(items)
    return Page(items[:limit], ".".join(str(getattr(items[limit - 1], name)) for name in fields))
