"""What is learnt of a customer belongs to the spaces where it was learnt. What an admin sets holds in all."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from customers.models import Attribute, AttributeValue, Contact, Customer
from customers.phones import MOST_NUMBERS, Edit, Number, distinct
from customers.queries.customers import (
    Profile,
    attributes,
    attributes_named,
    contacts_seen,
    get_customer,
    spaces_knowing,
    visible_customers,
)
from facts.models import State, Write
from runs.extraction.types import Extraction, Value
from runs.models import Run
from runs.queries.agents import attachments, learns_in, settings_of
from spaces.access import pin, visible_spaces
from spaces.errors import Forbidden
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
        new = [Customer(code=code) for code in codes]
        Customer.objects.bulk_create(new, ignore_conflicts=True)
    awaited = rows.exclude(name="", phones=[]).filter(contacts=None) if spaces else []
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


def update_customer(
    actor: Actor, code: str, identity: dict[str, Any], values: dict[str, Any], event: Event | None = None
) -> Event:
    """Set `name`, `phone` or `phones`, and attributes. Admins and agents create a customer who is new."""
    pin(actor, {"customer": code})
    if not actor.is_admin and (not actor.is_agent or Customer.objects.filter(code=code).exists()):
        get_customer(actor, code)
    identity = dict(identity)
    phone, phones = identity.pop("phone", None), identity.pop("phones", None)
    if (phone or phones) and not may_give_numbers(actor):
        raise Forbidden(_("A key that is pinned to a customer may not give them a phone number."))
    given = attributes_named(mask_json(values) if actor.is_agent and actor.mask_pii else values)
    with extend(event or Event(actor=actor, verb="change_customer")) as journal:
        ids = ids_of(code)
        seen = sorted(visible_customers(actor).filter(code__in=ids), key=lambda row: ids.index(row.code))
        known = Profile.of(actor, *seen).numbers if seen else []
        edit = None if phone is None and phones is None else Edit.of(known, phone, phones)
        first, *others = [row.code for row in seen] or [code]
        change_details(journal, actor, first, identity, given, edit, adds=True)
        # What is cleared must not show through from another of their ids.
        blanks: dict[str, str] = {name: value for name, value in identity.items() if not value}
        cleared = {each: None for each in given if given[each] is None}
        for other in others:
            change_details(journal, actor, other, blanks, cleared, edit, adds=False)
    return journal.event


def change_details(
    journal: Journal,
    actor: Actor,
    code: str,
    identity: dict[str, str],
    values: dict[Attribute, Any],
    edit: Edit | None,
    adds: bool,
) -> None:
    scopes = own_scopes(code, spaces_to_change(actor, code))
    customer = locked(code)
    if actor.is_admin:
        set_everywhere(journal, customer, scopes, identity, values)
    else:
        set_in_spaces(journal, customer, scopes, identity, values)
        clear_admins(journal, actor, customer, identity, values)
    if edit:
        journal.flush()  # So that the contacts just added are found.
        change_numbers(journal, actor, customer, scopes, edit, adds)


def change_numbers(
    journal: Journal, actor: Actor, customer: Customer, scopes: list[Scope], edit: Edit, adds: bool
) -> None:
    seen = list(contacts_seen(actor).filter(customer=customer))
    if adds and edit.added:
        met = {each.scope_id for each in seen}
        seen += [contact_row(journal, customer, each) for each in scopes if each.pk not in met]
    own = {scope.pk for scope in scopes}
    for contact in seen:
        is_told = adds and contact.scope_id in own
        set_numbers(journal, contact, edit.apply(contact.numbers, is_told))
        if actor.is_admin and is_told and edit.added:
            journal.change(contact, inherits=True)
    left = edit.apply(customer.numbers, adds and actor.is_admin)
    if left == customer.numbers or (actor.is_agent and not any(each.inherits for each in seen)):
        return
    if actor.is_admin or not is_known_elsewhere(actor, customer):
        set_numbers(journal, customer, left)
    elif not edit.added:
        raise set_by_admin()


def may_give_numbers(actor: Actor) -> bool:
    """A customer who holds their own key could claim someone else's number, and with it that person's calls."""
    return "customer" not in actor.pinned


def set_numbers(journal: Journal, row: Customer | Contact, numbers: list[Number]) -> None:
    journal.change(row, **row.fields_for(numbers))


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
        journal.change(customer, **identity)
        for contact in {*customer.contacts.all(), *(contact_row(journal, customer, each) for each in scopes)}:
            journal.change(contact, inherits=contact.inherits or contact.scope in scopes)
            journal.change(contact, **dict.fromkeys(identity, ""))
    for attribute, value in values.items():
        for learnt in customer.values.filter(attribute=attribute).exclude(scope=None):
            set_value(journal, learnt, None)
        set_value(journal, value_row(journal, customer, attribute, None), value)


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
    if is_known_elsewhere(actor, customer):
        raise set_by_admin()
    journal.change(customer, **fields)
    for row in rows:
        set_value(journal, row, None)


def is_known_elsewhere(actor: Actor, customer: Customer) -> bool:
    return spaces_knowing(customer.code).exclude(id__in=visible_spaces(actor)).exists()


def set_by_admin() -> Forbidden:
    return Forbidden(_("An admin set this for every space, so only an admin can clear it."))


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


def introduce(actor: Actor, code: str, spaces: Sequence[Space], name: str, number: Number | None) -> None:
    """In the agent's spaces, a caller's name fills a blank and a new number is added. Nothing is overwritten."""
    scopes = own_scopes(code, spaces)
    customer = locked(code, spaces)
    contacts = {contact.scope_id: contact for contact in customer.contacts.all()}
    blanks = {}
    for scope in scopes:
        known = contacts.get(scope.pk, Contact())
        sources: list[Contact | Customer] = [known, customer] if known.inherits else [known]
        given: dict[str, Any] = {"name": name} if name and not any(each.name for each in sources) else {}
        numbers = distinct(each for source in sources for each in source.numbers)
        if (
            number
            and may_give_numbers(actor)
            and not number.is_among(numbers)
            and len(numbers) < MOST_NUMBERS
        ):
            given |= Contact.fields_for([*numbers, number])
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
