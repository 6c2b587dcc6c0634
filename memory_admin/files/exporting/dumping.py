"""Writes the archive. A line names only what earlier lines hold, so it can be imported in chunks.

It holds no merges of customers, so each id's facts are written as they would stand without the other ids.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, TypeVar

from django.db.models import F, OuterRef, Prefetch, Subquery
from django.forms import model_to_dict
from django.utils import timezone
from pydantic_core import to_json

from facts.models import Fact, Passage, Review, State, Write
from facts.models.facts import UNDONE
from facts.queries.facts import as_json
from graphs.models import Alias, Entity
from memory_admin.files.exporting import framing
from memory_admin.files.exporting.contents import Contents
from memory_admin.files.exporting.fingerprints import fingerprint_of, first_writes
from memory_admin.files.exporting.records import POSITION_BITS, Stated
from memory_admin.files.exporting.snapshot import ROWS, snapshot

T = TypeVar("T")
Json = dict[str, Any]

WRITES_PER_LINE = 10  # Ten of the largest writes still fit in a line.
SEND_BYTES = 2**16


def stream(contents: Contents) -> Iterator[bytes]:
    with snapshot():
        pending = bytearray(to_json(header(contents)) + b"\n")
        for section in (entities, merges, facts, successions, reviews, held_by_siblings):
            for record in section(contents):
                pending += to_json(record) + b"\n"
                if len(pending) >= SEND_BYTES:
                    yield bytes(pending)
                    pending.clear()
    yield bytes(pending) + framing.END + b"\n"


def header(contents: Contents) -> Json:
    contents.space.refresh_from_db()
    return {
        framing.MARK: framing.VERSION,
        "exported_at": timezone.now(),
        "scope": contents.labels,
        "space": model_to_dict(contents.space, exclude=["id"]),
    }


def entities(contents: Contents) -> Iterator[Json]:
    aliases = Prefetch("aliases", Alias.objects.filter(undone=False).order_by("id"))
    for row in contents.entities.prefetch_related(aliases).iterator(ROWS):
        yield {
            "record": "entity",
            **named(row),
            **picked(row, "name", "attributes", "declared", "excluded", "created_at"),
            "aliases": [alias.text for alias in row.aliases.all()],
        }


def merges(contents: Contents) -> Iterator[Json]:
    for row in (
        contents.entities.select_related("merged_into__scope").exclude(merged_into=None).iterator(ROWS)
    ):
        assert row.merged_into
        yield {"record": "merge", **named(row), "into": named(row.merged_into)}


def facts(contents: Contents) -> Iterator[Json]:
    passage = Passage.objects.filter(wording=OuterRef("pk"), model=contents.space.indexed_model, position=0)
    writes = (
        Write.objects.filter(fact__in=contents.facts, undone=False)
        .select_related("actor", "fact__scope", "fact__edge__subject__scope", "fact__edge__object__scope")
        .annotate(place=Subquery(passage.values("place")))
        .order_by("fact_id", "id")
    )
    gave_way = contents.facts.exclude(successor=None).exclude(successor__scope=F("scope"))
    standing_alone = set(gave_way.values_list("id", flat=True))
    for fact, history in groupby(writes.iterator(ROWS), attrgetter("fact")):
        if fact.pk in standing_alone:
            fact.successor, fact.status = None, State.LIVE if fact.status == State.SUPERSEDED else fact.status
        line = fact_json(fact)
        for some in batched(history, WRITES_PER_LINE):
            yield line | {"history": [write_json(each) for each in some]}
            line = {"record": "history", "scope": fact.scope.labels, "after": fingerprint_of(some[-1])}


def fact_json(fact: Fact) -> Json:
    line = {"record": "fact", **as_json(fact), **picked(fact, "handling", "decayed_at", "timed")}
    if edge := getattr(fact, "edge", None):
        line |= {
            "subject": named(edge.subject),
            "relationship": edge.relationship,
            "object": named(edge.object),
        }
    return line


def write_json(write: Any) -> Json:
    line = picked(write, *Stated.model_fields, "outcome", "quote", "cosine")
    line |= {"actor": write.actor and write.actor.name, "fingerprint": fingerprint_of(write)}
    if write.pk == write.fact.wording_id:
        place = None if write.place is None else divmod(write.place, 2**POSITION_BITS)
        line |= {"current": True, "place": place}
    return line


def successions(contents: Contents) -> Iterator[Json]:
    # By successor, so that a merged fact has its members before it becomes a member itself.
    followed = contents.facts.filter(successor__scope=F("scope")).exclude(successor__status=UNDONE)
    for some in batched(followed.order_by("successor_id", "id").iterator(ROWS), ROWS):
        names = first_writes(pk for fact in some for pk in (fact.pk, fact.successor_id))
        for fact in some:
            yield {
                "record": "succession",
                "scope": fact.scope.labels,
                "fact": names[fact.pk],
                "state": fact.state,
                "successor": names[fact.successor_id],
            }


def reviews(contents: Contents) -> Iterator[Json]:
    for some in batched(
        contents.reviews.exclude(reason=Review.Reason.FORGET).exclude(status=Review.OUTDATED).iterator(ROWS),
        ROWS,
    ):
        versions = [each.detail["replaces"]["version"] for each in some if "replaces" in each.detail]
        replaced = dict(contents.facts.filter(wording__in=versions).values_list("wording", "id"))
        sides = (pk for review in some for pk in (review.first_id, review.second_id))
        names = first_writes([*sides, *replaced.values()])
        rows = Entity.objects.select_related("scope").in_bulk([pk for each in some for pk in each.entities])
        for review in some:
            old = replaced.get(review.detail.get("replaces", {}).get("version"))
            yield {
                "record": "review",
                "scope": review.scope.labels,
                **picked(review, "reason", "status", "cosine", "unsure", "opinion", "created_at"),
                **({"note": review.note} if review.note else {}),
                **({"replaces": names[old]} if old else {}),
                "facts": [names[pk] for pk in (review.first_id, review.second_id) if pk],
                "entities": [named(rows[pk]) for pk in review.entities if pk in rows],
            }


def held_by_siblings(contents: Contents) -> Iterator[Json]:
    """Each waits for approval by itself. Made live, it would tell agents what staff had excluded."""
    for some in batched(contents.held_by_siblings.iterator(ROWS), ROWS):
        names = first_writes(review.second_id for review in some)
        for review in some:
            assert review.second
            yield {
                "record": "review",
                "scope": review.second.scope.labels,
                "reason": Review.Reason.HELD,
                **picked(review, "status", "created_at"),
                "facts": [names[review.second_id]],
            }


def named(row: Entity) -> Json:
    return {"entity": row.entity, "scope": row.scope.labels}


def picked(row: object, *fields: str) -> Json:
    return {name: getattr(row, name) for name in fields}


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    items = iter(items)
    while batch := list(islice(items, size)):
        yield batch
