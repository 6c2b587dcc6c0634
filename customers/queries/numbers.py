"""Who has a phone number. The indexes narrow it down by digits, and `Number` decides."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db.models import Func, Q, QuerySet, TextField, Value
from django.db.models.lookups import Regex

from customers.models import CONTACT_DIGITS, CUSTOMER_DIGITS, Contact, Customer
from customers.phones import SEPARATOR, TAIL, Number
from spaces import sql

GROUP = 4
Row = TypeVar("Row", Customer, Contact)


def with_digits(rows: QuerySet[Row], digits: str) -> QuerySet[Row]:
    """By index: at least those whose id, name or numbers have the last of these digits."""
    tail = digits[-TAIL:]
    groups = [tail[start : start + GROUP] for start in range(len(tail) - GROUP + 1)]
    indexed = CUSTOMER_DIGITS if rows.model is Customer else CONTACT_DIGITS
    return rows.alias(digits=indexed).filter(digits__contains=groups)


def digit_pattern(digits: str) -> str:
    return f"{SEPARATOR}*".join(digits)


def has_part(digits: str) -> Q:
    listed = Func("phones", Value(","), function="array_to_string", output_field=TextField())
    return Q(Regex(listed, digit_pattern(digits)))


def holding(rows: QuerySet[Row], number: Number) -> list[Row]:
    return [row for row in with_digits(rows, number.digits) if number.is_among(row.numbers)]


def named_by(customers: QuerySet[Customer], number: Number) -> Iterator[str]:
    """The ids that are this number."""
    for code in with_digits(customers, number.digits).values_list("code", flat=True):
        if number.is_same(Number(code)):
            yield code


def owners(number: Number, customers: QuerySet[Customer], contacts: QuerySet[Contact]) -> set[str]:
    """The ids that have the number or are it, as staff see them."""
    customers = customers.prefetch_related(None)
    learnt = [each.customer_id for each in holding(contacts, number)]
    return {
        *named_by(customers, number),
        *(each.code for each in holding(customers, number)),
        *customers.filter(pk__in=learnt).values_list("code", flat=True),
    }


def one_id_each(codes: Iterable[str]) -> list[str]:
    """Of those that belong to one merged customer, only the first."""
    codes = set(codes)
    merged = sql.merged_ids(list(codes)) if codes else {}
    return sorted({next(each for each in merged.get(code, [code]) if each in codes) for code in codes})
