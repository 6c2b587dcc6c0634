"""All that is held on one customer."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F, Prefetch, Q

from customers.models import AttributeValue, Contact
from customers.queries.briefings import briefing_seen, without
from customers.queries.customers import Profile, as_json
from customers.queries.drafts import preview_seen
from customers.queries.memories import memory_json, scopes_of
from facts.models import Fact, Review, Write
from facts.queries.facts import write_json
from facts.queries.items import namespaces_of_customer
from graphs.models import Alias, Entity
from runs.models import Run
from runs.queries.runs import visible_runs
from runs.queries.traces import with_trace
from spaces import merged
from spaces.access import ADMINS, require
from spaces.models import Actor
from spaces.queries import events
from spaces.queries.opt_outs import is_opted_out


def conversation_json(actor: Actor, run: Run) -> dict[str, Any]:
    if talk := getattr(run, "conversation", None):
        traced = with_trace(actor, run)
        if run.draft:
            traced["trace"] |= preview_seen(actor, run)
        return traced | {
            "customer": talk.customer,
            "channel": talk.channel,
            "briefing": briefing_seen(actor, run),
        }
    return with_trace(actor, run)


def without_strangers(talks: list[dict[str, Any]], code: str) -> list[dict[str, Any]]:
    """While they were merged with someone else, their calls were told that person's memory too."""
    ids = merged.ids_of(code)
    if not (strangers := merged.ever_with(ids) - set(ids)):
        return talks
    theirs = set(
        Fact.objects.filter(
            merged.any_of(Q(scope__labels__contains={"customer": each}) for each in strangers)
        ).values_list("id", flat=True)
    )
    own = list(AttributeValue.objects.filter(customer__code__in=ids).values_list("value", flat=True))
    for talk in talks:
        for read in talk["trace"]["reads"]:
            read["results"] = [each for each in read["results"] if each["fact"] not in theirs]
        if "briefing" in talk:
            talk["briefing"] = without(
                talk["briefing"],
                lambda part: part["id"] in theirs if "id" in part else part["value"] not in own,
            )
    return talks


def details_by_space(code: str) -> list[Mapping[str, Any]]:
    """Also what a newer value, or the removal of its source, keeps off the customer's page."""
    space = {"space": F("scope__space__slug")}
    contacts = Contact.objects.filter(customer__code__in=merged.ids_of(code)).exclude(name="", phones=[])
    values = AttributeValue.objects.filter(customer__code__in=merged.ids_of(code), value__isnull=False)
    return [
        *(
            {**each, "phone": next(iter(each["phones"]), "")}
            for each in contacts.order_by("id").values("name", "phones", **space)
        ),
        *values.order_by("id").values("value", "quote", field=F("attribute__name"), **space),
    ]


def customer_export(actor: Actor, customer: Profile) -> dict[str, Any]:
    require(actor, ADMINS)
    scopes = list(scopes_of(actor, customer.code))
    scopes += [scope for code in merged.ids_of(customer.code) for scope in namespaces_of_customer(code)]
    writes = Prefetch("writes", Write.objects.select_related("actor").order_by("id"))
    facts = Fact.objects.present().filter(scope__in=scopes).select_related("scope", "space")
    facts = facts.prefetch_related(writes).order_by("id")
    entities = Entity.objects.filter(scope__in=scopes).prefetch_related(
        Prefetch("aliases", Alias.objects.filter(undone=False))
    )
    runs = (
        visible_runs(actor)
        .filter(merged.contains("scope", {"customer": customer.code}))
        .select_related("conversation")
        .order_by("id")
    )
    reports = Review.objects.filter(scope__in=scopes, reason=Review.Reason.WRONG).order_by("id")
    return {
        "customer": as_json(customer)
        | {
            "by_space": details_by_space(customer.code),
            "memory_enabled": not is_opted_out({"customer": customer.code}),
        },
        "facts": [
            memory_json(fact) | {"history": [write_json(each) for each in fact.writes.all()]}
            for fact in facts
        ],
        "entities": [
            {
                "entity": row.entity,
                "name": row.name,
                "aliases": [alias.text for alias in row.aliases.all()],
                "attributes": row.attributes,
            }
            for row in entities
        ],
        "reports": list(reports.values("note", "created_at", fact=F("first"))),
        "conversations": without_strangers([conversation_json(actor, run) for run in runs], customer.code),
        "events": [
            events.as_json(event) for event in events.described().filter(scope__in=scopes).order_by("id")
        ],
    }
