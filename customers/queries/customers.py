from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import (
    Exists,
    Func,
    IntegerField,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Subquery,
    TextField,
    Value,
)
from django.db.models.functions import JSONObject
from django.db.models.lookups import GreaterThan, IContains
from django.urls import reverse
from django.utils.translation import gettext as _

from customers import phones
from customers.models import Attribute, AttributeValue, Contact, Customer
from customers.phones import Number
from customers.queries import numbers
from facts.models import Fact
from runs.extraction.coercion import coerce
from runs.models import Run
from runs.queries.runs import belongs_to, visible_runs
from spaces import sql
from spaces.access import pin, visible_spaces
from spaces.errors import Invalid, NotFound
from spaces.merged import any_of, ids_of
from spaces.models import Actor, MergedId, Scope, Space
from spaces.values import clean_text


class JsonText(Func):
    """A JSON string without its quotes and escapes."""

    template, output_field = "(%(expressions)s #>> '{}')", TextField()


class Plain(Func):
    """Without accents and apostrophes, which people leave out or type in other ways. Hangul is put together again."""

    template = (
        "normalize(regexp_replace(normalize(%(expressions)s, NFKD), '[\u0300-\u036f''‘’ʼ`]', '', 'g'), NFC)"
    )
    output_field = TextField()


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


def known_in(spaces: QuerySet[Space]) -> Q:
    """That a customer has memories in one of the spaces, a conversation that belongs to one, or was created there."""
    entered = Contact.objects.filter(customer=OuterRef("pk"), entered=True, scope__space__in=spaces)
    talked = talked_in(Run.objects.filter(belongs_to(spaces)))
    return Q(any_scope(written_for().filter(space__in=spaces))) | talked | Q(Exists(entered))


def any_scope(scopes: QuerySet[Scope]) -> Q:
    """For EXISTS the planner expects an early match, and reads every scope in place of using their index."""
    found = Func(ArraySubquery(scopes.values("pk")), function="cardinality", output_field=IntegerField())
    return Q(GreaterThan(found, 0))


def written_for() -> QuerySet[Scope]:
    """The customer's scopes, apart from any whose facts were all undone."""
    present = Fact.objects.present().filter(scope=OuterRef("pk"))
    return Scope.objects.filter(Exists(present), labels__contains=JSONObject(customer=OuterRef("code")))


def is_undone() -> Q:
    """That a customer came from facts alone, and those were undone."""
    had_facts = Scope.objects.filter(labels__contains=JSONObject(customer=OuterRef("code")), size__gt=0)
    details = Q(Exists(Contact.objects.filter(customer=OuterRef("pk")))) | Q(
        Exists(AttributeValue.objects.filter(customer=OuterRef("pk")))
    )
    return Q(
        any_scope(had_facts),
        ~any_scope(written_for()),
        ~talked_in(Run.objects.all()),
        ~details,
        name="",
        phones=[],
    )


def talked_in(runs: QuerySet[Run]) -> Q:
    return Q(Exists(runs.filter(conversation__customer=OuterRef("code"), draft=False)))


def spaces_knowing(code: str) -> QuerySet[Space]:
    scopes = Scope.objects.filter(labels__contains={"customer": code}, size__gt=0)
    talks = Run.objects.filter(conversation__customer=code, draft=False)
    entered = Contact.objects.filter(customer__code=code, entered=True).values("scope__space")
    return Space.objects.filter(
        Q(id__in=scopes.values("space")) | Q(id__in=talks.values("spaces")) | Q(id__in=entered)
    )


def contacts_seen(actor: Actor) -> QuerySet[Contact]:
    return Contact.objects.filter(scope__space__in=visible_spaces(actor))


def visible_customers(actor: Actor) -> QuerySet[Customer]:
    """Each comes with what the actor's spaces know of them, for `Profile.of`."""
    spaces = visible_spaces(actor)
    customers = Customer.objects.prefetch_related(
        Prefetch("values", AttributeValue.objects.known_in(spaces).select_related("attribute")),
        Prefetch("contacts", contacts_seen(actor).order_by("id")),
    )
    if actor.is_admin:
        return customers.exclude(is_undone())
    own_calls = talked_in(visible_runs(actor)) if actor.is_agent else Q()
    return customers.filter(known_in(spaces) | own_calls)


@dataclass
class Profile:
    """A customer as one actor may know them."""

    code: str
    name: str
    numbers: list[Number]
    values: list[AttributeValue]
    created_at: datetime
    merged: list[str]  # Their other ids. An agent is not told these.

    @classmethod
    def of(cls, actor: Actor, *rows: Customer) -> "Profile":
        """From the rows of their ids. Where those differ, the first holds."""
        sources: list[Contact | Customer] = []
        for customer in rows:
            for contact in customer.contacts.all():
                sources += [contact, customer] if contact.inherits else [contact]
            if not actor.is_agent:
                sources.append(customer)
        name = next((each.name for each in sources if each.name), "")
        known = phones.distinct(number for each in sources for number in each.numbers)
        values = sorted((value for row in rows for value in row.values.all()), key=precedence)
        merged = [] if actor.is_agent else [row.code for row in rows[1:]]
        return cls(rows[0].code, name, known, prevailing(values), min(row.created_at for row in rows), merged)

    @property
    def ids(self) -> list[str]:
        return [self.code, *self.merged]

    @property
    def phones(self) -> list[str]:
        return [each.text for each in self.numbers]

    @property
    def is_known_by_number(self) -> bool:
        """Their id is one of their numbers, so a page need not show both."""
        return any(self.code in (each.text, each.canonical) for each in self.numbers)

    @property
    def phone(self) -> str:
        return self.numbers[0].text if self.numbers else ""

    def __str__(self) -> str:
        return self.name or self.code

    def get_absolute_url(self) -> str:
        return reverse("customer", args=[self.code])


def prevailing(values: Iterable[AttributeValue]) -> list[AttributeValue]:
    """One for each attribute, from values in the order of `known_in`."""
    return [next(alike) for _attribute, alike in groupby(values, lambda value: value.attribute_id)]


def precedence(value: AttributeValue) -> tuple[int, bool, float, int]:
    """The order of `known_in`."""
    return value.attribute_id, value.is_extracted, -value.observed_at.timestamp(), -value.pk


def profiles(actor: Actor, rows: Sequence[Customer]) -> list[Profile]:
    """Each with what the actor may know under the customer's other ids."""
    ids = sql.merged_ids([row.code for row in rows])
    wanted = {code for codes in ids.values() for code in codes}
    seen = visible_customers(actor).in_bulk(wanted, field_name="code") if wanted else {}
    return [
        Profile.of(actor, *([seen[code] for code in ids.get(row.code, []) if code in seen] or [row]))
        for row in rows
    ]


def get_customer(actor: Actor, code: str) -> Profile:
    pin(actor, {"customer": code})
    ids = ids_of(clean_text(code))
    if not (
        rows := sorted(visible_customers(actor).filter(code__in=ids), key=lambda row: ids.index(row.code))
    ):
        raise NotFound(_("There is no customer “%s”.") % code)
    found = Profile.of(actor, *rows)
    return replace(found, code=code) if actor.is_agent else found


def once_each(actor: Actor, matching: QuerySet[Customer]) -> QuerySet[Customer]:
    """A merged customer is listed under the id that the others were merged into, if the actor knows that one."""
    seen = visible_customers(actor)
    folded = MergedId.objects.exclude(into="").filter(Exists(seen.filter(code=OuterRef("root"))))
    if not MergedId.objects.exclude(into="").exists():
        return matching
    roots = folded.filter(Exists(matching.filter(code=OuterRef("code")))).values_list("root", flat=True)
    found = seen.filter(Q(Exists(matching.filter(pk=OuterRef("pk")))) | Q(code__in=roots))
    return found.exclude(code__in=folded.values("code"))


def by_digits(actor: Actor, text: str, digits: str) -> QuerySet[Customer]:
    """By index: those with this number in any spelling, or with these digits in a number, an id or a name."""
    everyone, contacts = Customer.objects.all(), contacts_seen(actor)
    part = Q(name__icontains=text) | numbers.has_part(digits)
    in_id = Q(code__icontains=text) | Q(code__regex=numbers.digit_pattern(digits))
    whole: set[str] = set()
    if number := Number.read(text):
        whole = numbers.owners(number, everyone, contacts)
        # Also one that was typed with no country code, and is read as a number of another region.
        part |= any_of(map(numbers.has_part, number.dialled))
    own = numbers.with_digits(everyone, digits).filter(part | in_id).values("pk")
    learnt = numbers.with_digits(contacts, digits).filter(part).values("customer")
    return everyone.filter(pk__in=own.union(learnt, everyone.filter(code__in=whole).values("pk")))


def by_words(actor: Actor, text: str) -> Q:
    named = Q(
        *(IContains(Plain("name"), Plain(Value(word))) for word in phones.visible(text).split() or [text])
    )
    return Q(code__icontains=text) | named | Q(id__in=contacts_seen(actor).filter(named).values("customer"))


def exact_match(actor: Actor, text: str) -> Profile | None:
    """The one customer whose id, whole number or whole name this is."""
    seen, contacts, text = visible_customers(actor), contacts_seen(actor), clean_text(text.strip())
    shown = phones.visible(text)
    if not shown:
        return None
    if by_id := seen.filter(code=text).first() or seen.filter(code=shown).first():
        codes = {by_id.code}
    elif number := Number.read(text):
        codes = numbers.owners(number, seen, contacts)
    elif phones.digits_of(text):
        return None
    else:
        named = Q(name__iexact=shown)
        alike = seen.filter(named | Q(id__in=contacts.filter(named).values("customer")))
        codes = set(alike.values_list("code", flat=True))
    people = numbers.one_id_each(codes)
    return get_customer(actor, people[0]) if len(people) == 1 else None


def search(actor: Actor, text: str, wanted: dict[str, Any], partly: bool = False) -> QuerySet[Customer]:
    """By part of an id, name or phone number, and by attributes. With `partly`, part of a text attribute will do."""
    customers = visible_customers(actor)
    text, reached = clean_text(text.strip()), Q()
    if len(digits := phones.digits_of(text)) >= numbers.GROUP:
        hits = by_digits(actor, text, digits)
        roots = MergedId.objects.filter(code__in=hits.values("code")).values("root")
        customers = customers.filter(pk__in=hits)
        # Without this, `once_each` would look at every customer.
        reached = Q(pk__in=hits.values("pk").union(Customer.objects.filter(code__in=roots).values("pk")))
    elif text:
        customers = customers.filter(by_words(actor, text))
    for attribute, value in attributes_named(wanted).items():
        known = AttributeValue.objects.known_in(visible_spaces(actor)).filter(attribute=attribute)
        first = known.filter(customer=OuterRef("customer")).values("pk")[:1]
        is_part = partly and attribute.type == Attribute.Type.TEXT and value is not None
        same = Q(IContains(JsonText("value"), value)) if is_part else Q(value=value)
        customers = customers.filter(id__in=known.filter(same, pk=Subquery(first)).values("customer"))
    return once_each(actor, customers).filter(reached)


def as_json(customer: Profile) -> dict[str, Any]:
    return {
        "id": customer.code,
        "merged": customer.merged,
        "name": customer.name,
        "phone": customer.phone,
        "phones": customer.phones,
        "created_at": customer.created_at,
        "attributes": {each.attribute.name: each.value for each in customer.values},
        "quotes": {each.attribute.name: each.quote for each in customer.values if each.is_extracted},
    }


def names_of(actor: Actor, codes: Iterable[str]) -> dict[str, str]:
    found = list(visible_customers(actor).filter(code__in=set(codes)))
    return {row.code: each.name or row.code for row, each in zip(found, profiles(actor, found), strict=True)}
