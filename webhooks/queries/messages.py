"""An entry as the feed and webhooks give it. Each field is picked by name, so no text of a memory can get in."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from pydantic import BaseModel, Field

from customers.models import AttributeValue, Contact, Customer
from facts.models import Review
from runs.models import Run
from spaces.models import Change, Event, MergedId, OptOut, Space
from webhooks.models import Entry

CUSTOMER_IDS = {
    Customer: "code",
    MergedId: "code",
    OptOut: "code",
    Contact: "customer__code",
    AttributeValue: "customer__code",
}


class Data(BaseModel):
    space: str | None = None
    event: int | None = None
    scope: dict[str, str] | None = None
    run: str | None = None
    job: int | None = None
    facts: list[int] = []
    customers: list[str] = []
    review: int | None = None
    reason: str | None = None
    decision: str | None = None
    undoes: int | None = None
    erased: str | None = None


class Message(BaseModel):
    id: str = Field(description="Its position, which also works as a cursor.")
    type: str
    timestamp: datetime
    data: Data


def messages(entries: Sequence[Entry]) -> list[Message]:
    """What has been erased since is left out."""

    def ids(field: str) -> set[int]:
        return {getattr(each, field) for each in entries} - {None}

    slugs = dict(Space.objects.filter(id__in=ids("space")).values_list("id", "slug"))
    events = Event.objects.select_related("scope").in_bulk(ids("event"))
    runs = Run.objects.only("name", "scope").in_bulk(ids("run"))
    decided = reviews_of([pk for pk, event in events.items() if event.verb in ("decide", "judge", "forget")])
    reviews = Review.objects.select_related("scope").in_bulk(ids("review") | set(decided.values()))
    customers = customers_of([pk for pk, event in events.items() if event.space_id is None])

    def data(entry: Entry) -> Data:
        found = Data(space=slugs.get(entry.space or 0), event=entry.event, job=entry.job, facts=entry.facts)
        found.review = entry.review or decided.get(entry.event or 0)
        if event := events.get(entry.event or 0):
            found.scope, found.run = event.scope.labels if event.scope else None, event.run or None
            found.customers, found.undoes = sorted(customers[event.pk]), event.undoes_id
            found.decision = event.detail.get("decision")
            found.erased = event.detail["name"] if event.verb == "erase" else None
        if review := reviews.get(found.review or 0):
            found.scope, found.reason = review.scope.labels, review.reason
            if entry.review:
                found.facts = [pk for pk in (review.first_id, review.second_id) if pk]
        if run := runs.get(entry.run or 0):
            found.scope, found.run = run.scope, run.name
        return found

    return [
        Message(id=str(each.pk), type=each.verb, timestamp=each.created_at, data=data(each))
        for each in entries
    ]


def reviews_of(events: list[int]) -> dict[int, int]:
    """The first item of Review that each event changed."""
    changes = Change.objects.filter(event__in=events, table=Review._meta.label_lower)
    return dict(changes.order_by("event_id", "id").distinct("event_id").values_list("event", "row"))


def customers_of(events: list[int]) -> dict[int, set[str]]:
    """Whose details each event changed."""
    found = defaultdict[int, set[str]](set)
    for model, field in CUSTOMER_IDS.items():
        changed = list(
            Change.objects.filter(event__in=events, table=model._meta.label_lower).values_list("event", "row")
        )
        codes = dict(
            model._base_manager.filter(pk__in=[row for _event, row in changed]).values_list("pk", field)
        )
        for event, row in changed:
            if row in codes:
                found[event].add(codes[row])
    return found
