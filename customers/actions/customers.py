from collections.abc import Iterable
from typing import Any

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _

from customers import phones
from customers.models import Attribute, AttributeValue, Customer
from customers.queries.customers import attributes, attributes_named, get_customer
from runs.extraction.types import Value
from runs.models import Run
from spaces.access import ADMINS, pin, require
from spaces.errors import Conflict, Invalid, NotFound
from spaces.free_text import mask_json
from spaces.journal import Journal, extend
from spaces.models import Actor, Event, Scope


def welcome(codes: Iterable[str]) -> None:
    new = [Customer(code=code, phone_tail=phones.tail(code)) for code in sorted(set(codes))]
    Customer.objects.bulk_create(new, ignore_conflicts=True)


def welcome_scopes(scopes: Iterable[Scope]) -> None:
    """A first fact about someone makes them a customer, however it arrived."""
    welcome(scope.labels["customer"] for scope in scopes if "customer" in scope.labels)


def update_customer(actor: Actor, code: str, identity: dict[str, str], values: dict[str, Any]) -> Event:
    """Set a name, a phone number and attributes. Admins and agents create a customer who is new."""
    pin(actor, {"customer": code})
    if not (actor.is_admin or actor.is_agent) or Customer.objects.filter(code=code).exists():
        get_customer(actor, code)
    if "phone" in identity:
        if identity["phone"] and not phones.tail(identity["phone"]):
            raise Invalid(_("phone: give a phone number of at least 8 digits."))
        identity = identity | {"phone_tail": phones.tail(identity["phone"] or code)}
    given = attributes_named(mask_json(values) if actor.is_agent and actor.mask_pii else values)
    with extend(Event(actor=actor, verb="change_customer")) as journal:
        welcome([code])
        customer = Customer.objects.select_for_update().get(code=code)
        journal.change(customer, **identity)
        for attribute, value in given.items():
            row = value_row(journal, customer, attribute)
            journal.change(row, value=value, is_extracted=value is None, quote="", observed_at=timezone.now())
    return journal.event


def value_row(journal: Journal, customer: Customer, attribute: Attribute) -> AttributeValue:
    return customer.values.filter(attribute=attribute).first() or journal.add(
        AttributeValue(customer=customer, attribute=attribute)
    )


def store_extracted(run: Run, found: list[Value]) -> None:
    """Never over a value that a person or the API set, nor over one from a later call."""
    known = {attribute.name: attribute for attribute in attributes()}
    customer = Customer.objects.select_for_update().filter(code=run.scope["customer"]).first()
    if customer is None:
        return
    with extend(Event(actor=run.agent, verb="change_customer")) as journal:
        for each in {value.attribute: value for value in found if value.attribute in known}.values():
            row = value_row(journal, customer, known[each.attribute])
            if row.is_extracted and (row.value is None or row.observed_at <= run.local_end):
                journal.change(row, value=each.value, quote=each.quote, observed_at=run.local_end)


def define_attribute(actor: Actor, name: str, **fields: Any) -> tuple[Attribute, Event]:
    """Create an attribute, or change its label, choices and description."""
    require(actor, ADMINS)
    draft = Attribute(name=name, **fields)
    draft.validate(constraints=False)
    if bool(draft.choices) != (draft.type == Attribute.Type.CHOICE):
        raise Invalid(_("choices: an attribute has them if, and only if, its type is choice."))
    try:
        with extend(Event(actor=actor, verb="save_attribute", detail={"name": name})) as journal:
            attribute = attributes().select_for_update().filter(name=name).first() or journal.add(draft)
            if attribute.type != draft.type:
                raise Conflict(_("An attribute's type cannot change. Delete it and define another."))
            journal.change(attribute, **fields)
    except IntegrityError:
        raise Conflict(_("Someone else has just created “%s”.") % name) from None
    return attribute, journal.event


def delete_attribute(actor: Actor, name: str) -> Event:
    require(actor, ADMINS)
    with extend(Event(actor=actor, verb="delete_attribute", detail={"name": name})) as journal:
        if not journal.change_all(attributes().filter(name=name), deleted=True):
            raise NotFound(_("There is no attribute “%s”. An admin defines them.") % name)
    return journal.event
