"""Facts and their histories. A fact whose first write is already in its scope is left as it is."""

import zlib
from collections import Counter
from collections.abc import Iterable

from django.db.models import F

from facts.indexing import Index
from facts.models import Fact, Handling, Outcome, State, Write
from facts.summaries import content_digest, item_digest, searchable
from graphs.models import Edge
from memory_admin.files.exporting.fingerprints import fingerprint_of
from memory_admin.files.exporting.records import POSITION_BITS, FactRecord, HistoryRecord, WriteRecord
from memory_admin.files.exporting.restoring.base import Entities, Restoration, Scopes
from spaces.journal import Journal, extend
from spaces.models import Actor, Role, Scope, Space
from spaces.scopes import digest

FACT_FIELDS = FactRecord.model_fields.keys() & {
    each.name for each in Fact._meta.fields if not each.is_relation
} - {"id"}
WRITE_FIELDS = WriteRecord.model_fields.keys() - {"actor", "current", "place"}


def restore_facts(work: Restoration, lines: dict[int, FactRecord]) -> None:
    records = lines.values()
    history = HistoryWriter(
        work.space,
        [
            write
            for each in records
            for write in (wording_in(each.history), *filter(is_version, each.history))
        ],
    )
    with extend(work.event) as journal:
        history.begin(journal, records)
        scopes = Scopes(work.space, records, (each.history[0].fingerprint for each in records))
        entities = Entities(work.space, (end for each in records for end in each.ends))
        journal.reserve(len(records), Fact)
        edges, outcomes = [], Counter[str]()
        for number, record in lines.items():
            identity = (scopes.of(record).pk, record.history[0].fingerprint)
            if identity in scopes.facts:
                outcomes[Outcome.SEEN] += 1
                continue
            with work.line(number):
                ends = [entities.get(end) for end in record.ends]
                fact = scopes.facts[identity] = journal.add(new_fact(work.space, scopes.of(record), record))
                history.add(fact, record.history, wording_in(record.history))
                if record.relationship:
                    edge = Edge(subject=ends[0], relationship=record.relationship, object=ends[1])
                    edges.append(attach(edge, fact))
                outcomes[Outcome.CREATED] += 1
        history.finish()
        Edge.objects.bulk_create(edges)
        journal.count(outcomes)


def restore_histories(work: Restoration, lines: dict[int, HistoryRecord]) -> None:
    records = lines.values()
    history = HistoryWriter(
        work.space,
        [each for record in records for each in record.history if each.current or is_version(each)],
    )
    with extend(work.event) as journal:
        history.begin(journal, records)
        scopes = Scopes(work.space, records, (each.after for each in records))
        writes = Write.objects.filter(fact__in=scopes.facts.values(), undone=False)
        newest = writes.order_by("fact_id", "-id").distinct("fact_id")
        latest = {each.fact_id: fingerprint_of(each) for each in newest}
        for number, record in lines.items():
            with work.line(number):
                fact, last = scopes.fact(record, record.after), record.history[-1].fingerprint
                scopes.facts.setdefault((fact.scope_id, last), fact)
                if latest[fact.pk] == record.after:
                    current = (
                        each for each in record.history if each.current and each.content == fact.content
                    )
                    history.add(fact, record.history, next(current, None))
                    latest[fact.pk] = last
        history.finish()


def is_version(write: WriteRecord) -> bool:
    """It was once the fact's content, so a recall of the past must find it."""
    return write.outcome not in (Outcome.FOLDED, Outcome.SUPPRESSED)


def wording_in(history: list[WriteRecord]) -> WriteRecord:
    """The last stands in for a current write that comes on a later line."""
    return next((each for each in history if each.current), history[-1])


def new_fact(space: Space, scope: Scope, record: FactRecord) -> Fact:
    return Fact(
        space=space,
        scope=scope,
        status=State.LIVE if record.state == State.EXPIRED else record.state,
        digest=item_digest(record.key)
        if record.handling == Handling.ITEM
        else content_digest(record.content),
        **record.model_dump(include=FACT_FIELDS),
    )


def attach(edge: Edge, fact: Fact) -> Edge:
    edge.fact, edge.space, edge.scope = fact, fact.space, fact.scope
    fact.digest = digest([edge.subject.pk, edge.relationship, edge.object.pk])
    fact.handling = Handling.LITERAL
    return edge


def actor_named(name: str) -> Actor:
    """A name that is unknown here gets an actor that can neither log in nor see anything."""
    known = Actor.objects.filter(name=name).order_by("id").first()
    return known or Actor.objects.create(name=name, role=Role.SUPPORT, is_active=False)


class HistoryWriter:
    """Saves writes and indexes the wordings among them. Making one does the slow work."""

    def __init__(self, space: Space, wordings: list[WriteRecord]) -> None:
        self.index = Index(space, (searchable(each.content, each.summary) for each in wordings))
        self.placed: list[tuple[Write, int]] = []
        self.actors: dict[str, Actor] = {}

    def begin(self, journal: Journal, records: Iterable[FactRecord | HistoryRecord]) -> None:
        self.journal = journal
        self.index.hold_model()
        journal.reserve(sum(len(each.history) for each in records), Write)

    def add(self, fact: Fact, history: list[WriteRecord], wording: WriteRecord | None) -> None:
        for record in history:
            if record.actor and record.actor not in self.actors:
                self.actors[record.actor] = actor_named(record.actor)
            source = {"fact": fact, "scope": fact.scope, "actor": self.actors.get(record.actor)}
            write = self.journal.add(Write(**source, **record.model_dump(include=WRITE_FIELDS)))
            if record is wording:
                self.journal.change(fact, wording_id=write.pk)
            if record is wording or is_version(record):
                self.placed.append((write, place(write, record)))

    def finish(self) -> None:
        self.index.insert(self.placed)
        growth = Counter(write.scope_id for write, _place in self.placed for _piece in self.index.of(write))
        for scope_id, passages in growth.items():
            Scope.objects.filter(pk=scope_id).update(size=F("size") + passages)


def place(write: Write, record: WriteRecord) -> int:
    """Facts that were neighbours in the source stay so, and become no other fact's."""
    sequence, position = record.place or (record.fingerprint.int, 0)
    return (zlib.crc32(f"{write.scope_id} {sequence}".encode()) << POSITION_BITS) + position
