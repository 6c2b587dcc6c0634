"""What is learnt of a customer belongs to the spaces where it was learnt. What an admin sets holds in all."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from customers import phones
from customers.models import Attribute, AttributeValue, Contact, Customer
from customers.queries.customers import (
    attributes,
    attributes_named,
    get_customer,
    spaces_knowing,
    visible_customers,
)
from facts.models import State, Write
from runs.extraction.types import Extraction, Value
from runs.models import Run
from runs.queries.agents import attachments, learns_in, settings_of
from spaces.access import pin, visible_spaces
from spaces.errors import Forbidden, Invalid
from spaces.free_text import mask_json
from spaces.journal import Journal, extend
from spaces.locks import keep, scope_row
from spaces.merged import ids_of
from spaces.models import Actor, Event, Scope, Space


def create_customers(codes: Iterable[str], spaces: Sequence[Space] = ()) -> None:
    """Keeps them from erasure until commit. The first spaces to meet someone learn what an admin set ahead."""
    codes = sorted(set(codes))
    if not codes:
        return
    rows = Customer.objects.filter(code__in=codes)
    while len(keep(rows)) < len(codes):
        new = [Customer(code=code, phone_tail=phones.tail(code)) for code in codes]
        Customer.objects.bulk_create(new, ignore_conflicts=True)
    awaited = rows.exclude(name="", phone="").filter(contacts=None) if spaces else []
    contacts = [
        Contact(customer=customer, scope=scope, inherits=True)
        for customer in awaited
        for scope in own_scopes(customer.code, spaces)
    ]
    Contact.objects.bulk_create(contacts, ignore_conflicts=True)


def own_scopes(code: str, spaces: Iterable[Space]) -> list[Scope]:
    """Where each space keeps the customer's details. Take them before the customer's row."""
    return [scope_row(space, {"customer": code}) for space in spaces]


def locked(code: str, spaces: Sequence[Space] = ()) -> Customer:
    create_customers([code], spaces)
    return Customer.objects.select_for_update(no_key=True).get(code=code)


def update_customer(actor: Actor, code: str, identity: dict[str, str], values: dict[str, Any]) -> Event:
    """Set a name, a phone number and attributes. Admins and agents create a customer who is new."""
    pin(actor, {"customer": code})
    if not actor.is_admin and (not actor.is_agent or Customer.objects.filter(code=code).exists()):
        get_customer(actor, code)
    identity = with_tail(identity)
    given = attributes_named(mask_json(values) if actor.is_agent and actor.mask_pii else values)
    with extend(Event(actor=actor, verb="change_customer")) as journal:
        seen = set(
            visible_customers(actor).filter(code__in=(ids := ids_of(code))).values_list("code", flat=True)
        )
        first, *others = [each for each in ids if each in seen] or [code]
        change_details(journal, actor, first, identity, given)
        # What is cleared must not show through from another of their ids.
        blanks: dict[str, str] = {name: value for name, value in identity.items() if not value}
        for other in others:
            change_details(
                journal, actor, other, blanks, {each: None for each in given if given[each] is None}
            )
    return journal.event


def change_details(
    journal: Journal, actor: Actor, code: str, identity: dict[str, str], values: dict[Attribute, Any]
) -> None:
    scopes = own_scopes(code, spaces_to_change(actor, code))
    customer = locked(code)
    if actor.is_admin:
        set_everywhere(journal, customer, scopes, identity, values)
    else:
        set_in_spaces(journal, customer, scopes, identity, values)
        clear_admins(journal, actor, customer, identity, values)


def with_tail(identity: dict[str, str]) -> dict[str, str]:
    if "phone" not in identity:
        return identity
    if identity["phone"] and not phones.tail(identity["phone"]):
        raise Invalid(_("phone: give a phone number of at least 8 digits."))
    return identity | {"phone_tail": phones.tail(identity["phone"])}


def spaces_to_change(actor: Actor, code: str) -> list[Space]:
    spaces = set(visible_spaces(actor) & spaces_knowing(code))
    if actor.is_agent or not (spaces or actor.is_admin):
        spaces = spaces or set(learns_in(attachments(settings_of(actor))))
        if not spaces:
            raise Forbidden(_("This key has no space in which to keep a customer's details."))
    return sorted(spaces, key=lambda space: space.pk)


def set_everywhere(
    journal: Journal,
    customer: Customer,
    scopes: list[Scope],
    identity: dict[str, str],
    values: dict[Attribute, Any],
) -> None:
    if identity:
        set_identity(journal, customer, identity)
        for contact in {*customer.contacts.all(), *(contact_row(journal, customer, each) for each in scopes)}:
            journal.change(contact, inherits=contact.inherits or contact.scope in scopes)
            journal.change(contact, **dict.fromkeys(identity, ""))
    for attribute, value in values.items():
        for learnt in customer.values.filter(attribute=attribute).exclude(scope=None):
            set_value(journal, learnt, None)
        set_value(journal, value_row(journal, customer, attribute, None), value)


def set_identity(journal: Journal, customer: Customer, identity: dict[str, str]) -> None:
    """With no phone number, they are still found by an id that is one."""
    journal.change(customer, **identity)
    journal.change(customer, phone_tail=customer.phone_tail or phones.tail(customer.code))


def set_in_spaces(
    journal: Journal,
    customer: Customer,
    scopes: list[Scope],
    identity: dict[str, str],
    values: dict[Attribute, Any],
) -> None:
    for scope in scopes:
        if identity:
            journal.change(contact_row(journal, customer, scope), **identity)
        for attribute, value in values.items():
            set_value(journal, value_row(journal, customer, attribute, scope), value)


def clear_admins(
    journal: Journal, actor: Actor, customer: Customer, identity: dict[str, str], values: dict[Attribute, Any]
) -> None:
    """What an admin set would show through a cleared field, so it is cleared too, unless others rely on it."""
    fields = {name: "" for name, value in identity.items() if not value and getattr(customer, name)}
    cleared = [attribute for attribute, value in values.items() if value is None]
    rows = list(customer.values.filter(attribute__in=cleared, scope=None, value__isnull=False))
    if not (fields or rows):
        return
    if spaces_knowing(customer.code).exclude(id__in=visible_spaces(actor)).exists():
        raise Forbidden(_("An admin set this for every space, so only an admin can clear it."))
    set_identity(journal, customer, fields)
    for row in rows:
        set_value(journal, row, None)


def contact_row(journal: Journal, customer: Customer, scope: Scope) -> Contact:
    return customer.contacts.filter(scope=scope).first() or journal.add(
        Contact(customer=customer, scope=scope)
    )


def value_row(
    journal: Journal, customer: Customer, attribute: Attribute, scope: Scope | None
) -> AttributeValue:
    return customer.values.filter(attribute=attribute, scope=scope).first() or journal.add(
        AttributeValue(customer=customer, attribute=attribute, scope=scope)
    )


def set_value(journal: Journal, row: AttributeValue, value: Any) -> None:
    journal.change(
        row, value=value, is_extracted=value is None, quote="", source_id=None, observed_at=timezone.now()
    )


def introduce(actor: Actor, code: str, spaces: Sequence[Space], identity: dict[str, str]) -> None:
    """What a caller says of themselves fills a blank in the agent's spaces, and never overwrites."""
    identity, scopes = with_tail(identity), own_scopes(code, spaces)
    customer = locked(code, spaces)
    contacts = {contact.scope_id: contact for contact in customer.contacts.all()}
    blanks = {}
    for scope in scopes:
        known = contacts.get(scope.pk, Contact())
        sources = [known, customer] if known.inherits else [known]
        given = {
            name: value
            for name, value in identity.items()
            if not any(getattr(each, name) for each in sources)
        }
        if given:
            blanks[scope] = given
    if blanks:
        with extend(Event(actor=actor, verb="change_customer")) as journal:
            for scope, given in blanks.items():
                journal.change(contact_row(journal, customer, scope), **given)


def store_extracted(run: Run, found: Extraction) -> None:
    """Never over a value that a person or the API set, nor over one from a later call."""
    forgets_all = any(request.everything for request in found.requests)
    if not (found.values or forgets_all):
        return
    known = {attribute.name: attribute for attribute in attributes()}
    attached = attachments(settings_of(run.agent))
    unapproved = {each.grant.space.pk for each in attached if each.approve_first}
    scopes = own_scopes(run.scope["customer"], learns_in(attached))
    customer = locked(run.scope["customer"])
    latest = {known[value.attribute]: value for value in found.values if value.attribute in known}
    with extend(Event(actor=run.agent, verb="change_customer")) as journal:
        if forgets_all:  # Those with a source go with it.
            journal.change_all(
                customer.values.filter(scope__in=scopes, is_extracted=True, source=None), value=None
            )
        for scope in scopes:
            for attribute, each in latest.items():
                source = source_of(each, run, scope)
                is_held = source.fact.status == State.HELD if source else scope.space_id in unapproved
                if (source and not (source.fact.is_in_use or is_held)) or (is_held and not source):
                    continue
                row = value_row(journal, customer, attribute, scope)
                if is_held and row.value is not None:
                    continue
                if row.is_extracted and (row.value is None or row.observed_at <= run.local_end):
                    stated = {"value": each.value, "quote": each.quote, "observed_at": run.local_end}
                    journal.change(row, source_id=source and source.pk, **stated)


def source_of(value: Value, run: Run, scope: Scope) -> Write | None:
    """The run's write of the words that gave the value. Of several, one that names the value."""
    writes = Write.objects.filter(
        ~Q(quote=""), run=run.name, scope__space=scope.space_id, scope__labels=run.scope, undone=False
    ).select_related("fact")
    same = [each for each in writes.order_by("id") if each.quote in value.quote or value.quote in each.quote]
    return max(same, key=lambda each: str(value.value).casefold() in each.content.casefold(), default=None)
