from collections.abc import Iterable

from django import template

from customers.queries.customers import names_of
from facts.models import Fact
from spaces.models import Actor

register = template.Library()


@register.simple_tag
def with_customers(actor: Actor, facts: Iterable[Fact]) -> list[tuple[Fact, str]]:
    """Each fact, with the name of the customer that it is about."""
    codes = {fact: fact.scope.labels.get("customer", "") for fact in facts}
    names = names_of(actor, codes.values()) if any(codes.values()) else {}
    return [(fact, names.get(code, "")) for fact, code in codes.items()]
