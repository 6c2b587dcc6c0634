"""Moves a space to another embedding model while reads and writes go on with the old one."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from facts.embedding.embedders import embedder
from facts.indexing import Index, hold_model
from facts.models import Passage
from spaces.locks import changing, lock_scopes_of
from spaces.models import Space

BATCH = 100
FEW = 20  # Writers wait while the last few are embedded, or a busy space would never switch.
SET_ASIDE_FOR = timedelta(days=1)
Report = Callable[[int, int], None]


def reembed(space: Space, report: Report) -> None:
    """What is left to do is read from the passages, so this resumes wherever it was stopped."""
    while space.embedding_model != space.indexed_model:
        convert(space, report)
        space.refresh_from_db()
    space.passages.exclude(model=space.indexed_model).delete()


def convert(space: Space, report: Report) -> None:
    """Returns once the space has switched, or as soon as its setting changes again."""
    target = space.embedding_model
    embedder(target)  # Any download happens now, and not while writers wait.
    current = space.passages.filter(model=space.indexed_model, position=0)
    pending = current.exclude(Exists(Passage.objects.filter(wording=OuterRef("wording"), model=target)))
    still_wanted = Space.objects.filter(pk=space.pk, embedding_model=target)
    total = current.count()
    done, after = total - pending.count(), 0
    while True:
        with changing():
            # No write is under way now, so none can later commit a passage with an id up to `settled`.
            hold_model(space, exclusive=True)
            settled = space.passages.aggregate(last=Max("id", default=0))["last"]
            if len(tail := next_batch(pending, after, settled)) < FEW:
                copy_to(space, target, tail)
                still_wanted.update(indexed_model=target)
                return
        while batch := next_batch(pending, after, settled):
            if not still_wanted.exists():
                return
            copy_to(space, target, batch)
            done, after = done + len(batch), batch[-1].pk
            report(done, max(done, total))
        after = settled


def next_batch(passages: QuerySet[Passage], after: int, up_to: int) -> list[Passage]:
    return list(passages.filter(id__gt=after, id__lte=up_to).select_related("wording").order_by("id")[:BATCH])


def copy_to(space: Space, model: str, passages: list[Passage]) -> None:
    index = Index(space, [passage.wording.searchable for passage in passages], model)
    with changing():
        rows = Passage.objects.filter(id__in=[passage.pk for passage in passages])
        lock_scopes_of(rows)
        not_erased = set(rows.values_list("id", flat=True))
        index.insert((passage.wording, passage.place) for passage in passages if passage.pk in not_erased)


def embed_missing(space: Space, report: Report) -> None:
    """Give vectors to what was written while the model's endpoint was down. A text that it refuses is set aside."""
    missing = space.passages.filter(awaiting_vector(), model=space.indexed_model)
    done, total = 0, missing.count()
    while batch := list(missing.select_related("wording")[:BATCH]):
        index = Index(space, [passage.wording.searchable for passage in batch], space.indexed_model)
        for passage in batch:
            vector = index.of(passage.wording)[passage.position].vector
            refused_at = timezone.now() if vector is None else None
            Passage.objects.filter(pk=passage.pk).update(vector=vector, refused_at=refused_at)
        done += len(batch)
        report(done, max(done, total))


def awaiting_vector() -> Q:
    return Q(Q(refused_at=None) | Q(refused_at__lt=timezone.now() - SET_ASIDE_FOR), vector=None)
