"""What the list says of each customer: when we last spoke, and what is still owed to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Count, Max, Min, Q, QuerySet
from django.db.models.fields.json import KeyTextTransform

from customers.models import Customer
from customers.queries.customers import Profile
from facts.models import Fact
from runs.models import LAST_ACTIVE
from runs.queries.runs import visible_runs
from spaces import merged, sql
from spaces.access import visible_spaces
from spaces.models import Actor, MergedId
from spaces.queries.workspace import workspace_today

OWNER = KeyTextTransform("customer", "scope__labels")


@dataclass
class Activity:
    memory_enabled: bool
    last_contact: datetime | None
    open_follow_ups: int
    overdue_follow_ups: int
    next_due_on: date | None


def with_activity(actor: Actor, customers: Sequence[Profile]) -> list[tuple[Profile, Activity]]:
    """As far as the actor's spaces go, under all of each customer's ids."""
    codes = [code for customer in customers for code in (customer.code, *customer.merged)]
    if not codes:
        return []
    talks = visible_runs(actor).filter(conversation__customer__in=codes, draft=False)
    contacts = dict(talks.values_list("conversation__customer").annotate(last=Max(LAST_ACTIVE)))
    theirs = merged.any_of(Q(scope__labels__contains={"customer": code}) for code in codes)
    matters = Fact.objects.open().filter(theirs, space__in=visible_spaces(actor))
    counts = matters.values(code=OWNER).annotate(
        open=Count("id"), overdue=Count("id", filter=Q(due_on__lt=workspace_today())), due_on=Min("due_on")
    )
    owed, off = {row["code"]: row for row in counts}, sql.opted_out(codes)

    def activity(*ids: str) -> Activity:
        rows = [owed[code] for code in ids if code in owed]
        return Activity(
            memory_enabled=off.isdisjoint(ids),
            last_contact=max((contacts[code] for code in ids if code in contacts), default=None),
            open_follow_ups=sum(row["open"] for row in rows),
            overdue_follow_ups=sum(row["overdue"] for row in rows),
            next_due_on=min((row["due_on"] for row in rows if row["due_on"]), default=None),
        )

    return [(customer, activity(customer.code, *customer.merged)) for customer in customers]


def only_overdue(actor: Actor, customers: QuerySet[Customer]) -> QuerySet[Customer]:
    codes = Fact.objects.overdue(workspace_today()).filter(space__in=visible_spaces(actor)).values(code=OWNER)
    roots = MergedId.objects.filter(code__in=codes).values("root")
    return customers.filter(Q(code__in=codes) | Q(code__in=roots))
