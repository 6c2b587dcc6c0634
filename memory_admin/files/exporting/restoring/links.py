"""What ties facts together: successors, and items in Review."""

from django.utils.translation import gettext as _

from facts.actions.merging import index_as_members
from facts.indexing import hold_model
from facts.models import Fact, Handling, Review, State
from memory_admin.files.exporting.records import ReviewRecord, SuccessionRecord
from memory_admin.files.exporting.restoring.base import Entities, Restoration, Scopes
from spaces.errors import Invalid
from spaces.journal import extend
from spaces.models import Space

REVIEW_FIELDS = {"reason", "status", "cosine", "unsure", "opinion", "note", "created_at"}


def restore_successions(work: Restoration, lines: dict[int, SuccessionRecord]) -> None:
    records = lines.values()
    with extend(work.event) as journal:
        hold_model(work.space)
        scopes = Scopes(
            work.space, records, (name for each in records for name in (each.fact, each.successor))
        )
        loaded = {fact.pk: fact for fact in scopes.facts.values()}
        merged: dict[Fact, None] = {}
        for number, record in lines.items():
            with work.line(number):
                fact, successor = scopes.fact(record, record.fact), scopes.fact(record, record.successor)
                if fact.successor_id or fact.state != record.state:
                    continue
                if is_part_of(successor, fact, loaded):
                    raise Invalid(_("This would make a fact its own successor."))
                journal.change(fact, successor_id=successor.pk)
                if fact.status == State.CONSOLIDATED and successor.handling == Handling.MERGED:
                    merged[successor] = None
        journal.flush()
        for fact in merged:
            reindex(work.space, fact)


def is_part_of(fact: Fact, whole: Fact, loaded: dict[int, Fact]) -> bool:
    while fact != whole and fact.status == State.CONSOLIDATED and fact.successor_id:
        fact = loaded.get(fact.successor_id) or Fact.objects.get(pk=fact.successor_id)
    return fact == whole


def reindex(space: Space, merged: Fact) -> None:
    """Until its members arrive, a merged fact is searched by its own words."""
    merged.wording.passages.all().delete()
    index_as_members(space, merged.wording, list(merged.predecessors.filter(status=State.CONSOLIDATED)))


def restore_reviews(work: Restoration, lines: dict[int, ReviewRecord]) -> None:
    records = lines.values()
    with extend(work.event) as journal:
        wanted = (name for each in records for name in (*each.facts, each.replaces) if name)
        scopes = Scopes(work.space, records, wanted)
        entities = Entities(work.space, (name for each in records for name in each.entities))
        stored = Review.objects.filter(scope__in=scopes.rows.values()).exclude(**Review.ABSENT)
        of_facts = stored.filter(first__in=scopes.facts.values())
        of_entities = stored.filter(entities__overlap=[row.pk for row in entities.rows.values()])
        known = {subject(review) for review in (*of_facts, *of_entities)}
        journal.reserve(len(records), Review)
        for number, record in lines.items():
            with work.line(number):
                facts = [scopes.fact(record, name) for name in record.facts]
                rows = [entities.get(name).pk for name in record.entities]
                if len({*facts, *rows}) < len(facts) + len(rows):
                    raise Invalid(_("Its two sides are one and the same here."))
                review = Review(
                    space=work.space,
                    scope=scopes.of(record),
                    entities=rows,
                    **dict(zip(("first", "second"), facts, strict=False)),
                    **record.model_dump(include=REVIEW_FIELDS),
                )
                if record.replaces:
                    review.detail = Review.replacing(scopes.fact(record, record.replaces))
                if subject(review) not in known:
                    known.add(subject(review))
                    journal.add(review)


def subject(review: Review) -> tuple[object, ...]:
    return review.reason, review.first_id, review.second_id, review.note, *review.entities
