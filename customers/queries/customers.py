from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.db.models.functions import JSONObject
from django.utils.translation import gettext as _

from customers import phones
from customers.models import Attribute, AttributeValue, Conversation, Customer
from runs.extraction.coercion import coerce
from runs.queries.runs import visible_runs
from spaces.access import pin, visible_spaces
from spaces.errors import Invalid, NotFound
from spaces.models import Actor, Scope
from spaces.values import clean_text


def attributes() -> QuerySet[Attribute]:
    return Attribute.objects.filter(deleted=False).order_by("id")


def typed(attribute: Attribute, raw: object) -> Any:
    try:
        return coerce(attribute.spec, raw)
    except ValueError as error:
        raise Invalid(f"{attribute.name}: {error}") from None


def attributes_named(given: dict[str, Any]) -> dict[Attribute, Any]:
    known = {attribute.name: attribute for attribute in attributes()} if given else {}
    if unknown := given.keys() - known.keys():
        raise Invalid(_("There is no attribute “%s”. An admin defines them.") % min(unknown))
    return {known[name]: None if raw is None else typed(known[name], raw) for name, raw in given.items()}


def visible_customers(actor: Actor) -> QuerySet[Customer]:
    """Those with memories in the actor's spaces, or a conversation with an agent that the actor sees."""
    values = AttributeValue.objects.filter(value__isnull=False, attribute__deleted=False).select_related(
        "attribute"
    )
    customers = Customer.objects.prefetch_related(Prefetch("values", values.order_by("attribute_id")))
    if actor.is_admin:
        return customers
    scopes = Scope.objects.filter(
        labels__contains=JSONObject(customer=OuterRef("code")),
        space__in=visible_spaces(actor).values("id"),
        size__gt=0,
    )
    talks = Conversation.objects.filter(
        customer=OuterRef("code"), run__draft=False, run__in=visible_runs(actor).values("id")
    )
    return customers.filter(Exists(scopes) | Exists(talks))


def get_customer(actor: Actor, code: str) -> Customer:
    pin(actor, {"customer": code})
    if customer := visible_customers(actor).filter(code=clean_text(code)).first():
        return customer
    raise NotFound(_("There is no customer “%s”.") % code)


def search(actor: Actor, text: str, wanted: dict[str, Any]) -> QuerySet[Customer]:
    """By id, name or phone number, and by the values of attributes."""
    customers = visible_customers(actor)
    if text := clean_text(text.strip()):
        by_phone = Q(phone_tail=tail) if (tail := phones.tail(text)) else Q()
        customers = customers.filter(Q(code__icontains=text) | Q(name__icontains=text) | by_phone)
    for attribute, value in attributes_named(wanted).items():
        customers = customers.filter(values__attribute=attribute, values__value=value)
    return customers


def as_json(customer: Customer) -> dict[str, Any]:
    values = list(customer.values.all())
    return {
        "id": customer.code,
        "name": customer.name,
        "phone": customer.phone,
        "created_at": customer.created_at,
        "attributes": {each.attribute.name: each.value for each in values},
        "quotes": {each.attribute.name: each.quote for each in values if each.is_extracted},
    }
