"""Customers who may be one person: they have the same number, or ids that spell it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from customers.phones import TAIL, Number, distinct
from customers.queries.customers import Profile, contacts_seen, profiles, visible_customers
from customers.queries.numbers import one_id_each, owners
from spaces.access import STAFF, require
from spaces.models import Actor
from spaces.paging import PAGE_SIZE, Page, read_cursor

MOST_SHOWN = 20  # A switchboard's number can belong to thousands.


@dataclass
class Duplicates:
    phone: str
    customers: list[Profile]  # The oldest first.


def duplicates_of(actor: Actor, customer: Profile) -> list[Duplicates]:
    require(actor, STAFF)
    as_ids = filter(None, map(Number.read, [customer.code, *customer.merged]))
    seen, contacts = visible_customers(actor), contacts_seen(actor)
    found = [
        (number, one_id_each(owners(number, seen, contacts) | {customer.code}))
        for number in distinct([*customer.numbers, *as_ids])
    ]
    return described(actor, [(number, codes) for number, codes in found if len(codes) > 1])


def all_duplicates(actor: Actor, cursor: str | None, limit: int = PAGE_SIZE) -> Page[Duplicates]:
    """In the order of the numbers' last digits. Only numbers that end alike are parsed."""
    require(actor, STAFF)
    start = read_cursor(cursor, 1)[0] if cursor else 0
    alike = defaultdict(list)
    for code, number in numbers_seen(actor):
        if len(number.digits) >= TAIL and (tail := int(number.digits[-TAIL:])) >= start:
            alike[tail].append((code, number))
    found: list[tuple[Number, list[str]]] = []
    for tail in sorted(alike):
        if shared := list(shared_among(alike[tail])):
            if len(found) >= limit:
                return Page(described(actor, found), str(tail))
            found += shared
    return Page(described(actor, found))


def numbers_seen(actor: Actor) -> Iterator[tuple[str, Number]]:
    customers = visible_customers(actor).prefetch_related(None)
    for code in customers.filter(code__regex=r"^(tel:)?[^A-Za-z]{7,}$").values_list("code", flat=True):
        yield code, Number(code)
    for customer in customers.exclude(phones=[]).iterator():
        yield from ((customer.code, number) for number in customer.numbers)
    contacts = contacts_seen(actor).filter(customer__in=customers).exclude(phones=[])
    for contact in contacts.select_related("customer").iterator():
        yield from ((contact.customer.code, number) for number in contact.numbers)


def shared_among(held: list[tuple[str, Number]]) -> Iterator[tuple[Number, list[str]]]:
    if len({code for code, _number in held}) < 2:
        return
    # A number whose country is not known may match several that differ, so those lead.
    for number in distinct(sorted((each for _code, each in held), key=lambda each: not each.parsed)):
        codes = {code for code, each in held if number.is_same(each)}
        if len(codes) > 1 and len(people := one_id_each(codes)) > 1:
            yield number, people


def described(actor: Actor, found: list[tuple[Number, list[str]]]) -> list[Duplicates]:
    wanted = {code for _number, codes in found for code in codes[:MOST_SHOWN]}
    rows = list(visible_customers(actor).filter(code__in=wanted))
    by_code = {row.code: each for row, each in zip(rows, profiles(actor, rows), strict=True)}
    groups = []
    for number, codes in found:
        people = [by_code[code] for code in codes[:MOST_SHOWN] if code in by_code]
        groups.append(Duplicates(number.text, sorted(people, key=lambda each: each.created_at)))
    return groups
