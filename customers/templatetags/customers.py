from collections.abc import Iterable

from django import template

from customers.queries.customers import Profile, names_of
from customers.queries.duplicates import duplicates_of
from facts.models import Fact, Review
from spaces.models import Actor
from spaces.queries.opt_outs import is_opted_out

register = template.Library()
register.filter("opted_out", is_opted_out)


@register.simple_tag
def likely_duplicates(actor: Actor, customer: Profile) -> list[Profile]:
    alike = {each.code: each for group in duplicates_of(actor, customer) for each in group.customers}
    return [each for code, each in alike.items() if code != customer.code]


@register.simple_tag
def with_customers(actor: Actor, facts: Iterable[Fact]) -> list[tuple[Fact, str]]:
    """Each fact, with the name of the customer that it is about."""
    codes = {fact: fact.scope.labels.get("customer", "") for fact in facts}
    names = names_of(actor, codes.values()) if any(codes.values()) else {}
    return [(fact, names.get(code, "")) for fact, code in codes.items()]


@register.simple_tag
def customer_names(actor: Actor, items: Iterable[tuple[Review, object]]) -> dict[str, str]:
    """By id, for a page of Review."""
    codes = {review.scope.labels.get("customer", "") for review, _sides in items} - {""}
    return names_of(actor, codes) if codes else {}


@register.filter
def name_for(names: dict[str, str], labels: dict[str, str]) -> str:
    return names.get(labels.get("customer", ""), "")
