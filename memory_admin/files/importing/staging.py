"""The console's imports. The upload is never stored: its rows wait under their scopes for a worker."""

from collections.abc import Iterable
from types import SimpleNamespace

from django.db import transaction
from django.db.models import Q

from memory_admin.files.importing import loading
from memory_admin.files.importing.erased import write_unless_erased
from memory_admin.files.importing.rows import CHUNK_ROWS, Rejection, Row, Rows, chunks
from memory_admin.models import RejectedRow, StagedRow
from spaces.access import WRITERS, Grant, open_space
from spaces.errors import Forbidden, Invalid, NotFound
from spaces.jobs import OUTAGES, enqueue
from spaces.locks import changing, lock_labels
from spaces.models import Event, Job
from spaces.scopes import digest
from spaces.values import UNSTORABLE


def checked(grant: Grant, rows: Iterable[Row | Rejection]) -> Rows:
    """Each row as it would be written, or why it would not be."""
    for row in rows:
        if isinstance(row, Rejection):
            yield row
            continue
        try:
            item = loading.read_row(grant, row.fact)
        except (Invalid, Forbidden, NotFound) as error:
            yield Rejection(row.line, str(error), row.note)
        else:
            fields = item.model_dump(mode="json", exclude_unset=True)
            yield Row(row.line, fields | {"scope": item.scope}, row.note)


def start(grant: Grant, rows: Rows, name: str, has_lines: bool, notices: list[str], extra: int) -> Job:
    event = loading.import_event(grant, None, name)
    event.save()
    try:
        for chunk in chunks(checked(grant, rows)):
            stage(grant, event, chunk)
    except Exception:
        event.delete()
        raise
    event.detail["rejected"] = RejectedRow.objects.filter(event=event).count()
    event.save()
    total = StagedRow.objects.filter(event=event).count()
    return enqueue(
        Job.Kind.IMPORT,
        grant.space,
        grant.actor,
        event=event.pk,
        total=total,
        has_lines=has_lines,
        notices=notices,
        extra=extra,
    )


@changing()
def stage(grant: Grant, event: Event, chunk: list[Row | Rejection]) -> None:
    def save(kept: dict[int, SimpleNamespace]) -> None:
        scopes = lock_labels(grant.space, (row.scope for row in kept.values()))
        StagedRow.objects.bulk_create(
            StagedRow(
                event=event,
                scope=scopes[digest(row.scope)],
                is_entity=hasattr(row, "entity"),
                fields=vars(row),
            )
            for row in kept.values()
        )

    rows = {number: SimpleNamespace(**row.fact) for number, row in enumerate(chunk) if isinstance(row, Row)}
    causes = write_unless_erased(event, rows, save)
    causes |= {number: row.cause for number, row in enumerate(chunk) if isinstance(row, Rejection)}
    RejectedRow.objects.bulk_create(
        RejectedRow(event=event, line=chunk[number].line, cause=UNSTORABLE.sub("", cause))
        for number, cause in sorted(causes.items())
    )


def import_staged(job: Job, event: int, total: int, **_display: object) -> dict[str, int]:
    """An outage or a dead worker leaves the rest for later. Any other failure drops what was not written."""
    assert job.actor, "Only a person starts an import."
    waiting = StagedRow.objects.filter(event=event).order_by("-is_entity", "id")
    try:
        done = total - waiting.count()
        while chunk := list(waiting[:CHUNK_ROWS]):
            job.report(done, total)
            grant = open_space(job.actor, job.own_space.slug, WRITERS)
            # Entities and facts lock their scopes separately, and one transaction must take locks only once.
            done += write(grant, event, [row for row in chunk if row.is_entity == chunk[0].is_entity])
    except OUTAGES:
        raise
    except Exception:
        waiting.delete()
        raise
    return {"event": event}


@changing()
def write(grant: Grant, event_id: int, chunk: list[StagedRow]) -> int:
    event = loading.import_event(grant, event_id, "")
    loading.write_items(grant, [(row.pk, loading.read_row(grant, row.fields)) for row in chunk], event)
    deleted, _kinds = StagedRow.objects.filter(id__in=[row.pk for row in chunk]).delete()
    if deleted < len(chunk):
        # Someone was erased since these rows were read, and writing them would bring their text back.
        transaction.set_rollback(True)
        return 0
    return deleted


def unstage_entity(entity: str) -> None:
    """For erasure: the rows outside any customer's scope that would write this entity."""
    naming = Q(fields__entity=entity) | Q(fields__subject=entity) | Q(fields__object=entity)
    StagedRow.objects.filter(naming).exclude(scope__labels__has_key="customer").delete()
