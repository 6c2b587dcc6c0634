"""Entities and merges. Where the space already knows an entity, what it says stands."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from facts.models import Outcome
from graphs import names
from graphs.actions.merging import lock_nodes, point
from graphs.actions.resolving import Directory
from graphs.models import Alias, Entity
from memory_admin.files.exporting.records import EntityName, EntityRecord, MergeRecord
from memory_admin.files.exporting.restoring.base import Entities, Restoration
from spaces.errors import Invalid
from spaces.journal import Journal, extend
from spaces.locks import lock_labels
from spaces.models import Change
from spaces.scopes import digest


def restore_entities(work: Restoration, lines: dict[int, EntityRecord]) -> None:
    records = list(lines.values())
    with extend(work.event) as journal:
        scopes = lock_labels(work.space, (each.scope for each in records))
        directory = Directory(work.space, ((each.scope, each.entity) for each in records))
        rows = [directory.own(scopes[digest(each.scope)], each.entity) for each in records]
        for row, record in zip(rows, records, strict=True):
            if row.pk is None:
                row.created_at = record.created_at
        directory.save()
        known = set(Alias.objects.filter(entity__in=rows, undone=False).values_list("entity_id", "key"))
        journal.reserve(sum(len(each.aliases) for each in records), Alias)
        outcomes = (
            describe(journal, row, record, known, is_new=row.pk not in directory.present)
            for row, record in zip(rows, records, strict=True)
        )
        journal.count(Counter(map(str, outcomes)))


def describe(
    journal: Journal, row: Entity, record: EntityRecord, known: set[tuple[int, str]], is_new: bool
) -> Outcome:
    aliases = len(known)
    name = row.name if row.declared else record.name
    journal.change(
        row,
        name=name,
        skeleton=names.skeleton(name),
        attributes=record.attributes | row.attributes,
        declared=row.declared or record.declared,
        excluded=record.excluded if is_new else row.excluded,
    )
    for text in record.aliases:
        if (row.pk, key := names.fold(text)) not in known:
            known.add((row.pk, key))
            journal.add(Alias(space=journal.space, scope=row.scope, entity=row, text=text, key=key))
    if is_new:
        return Outcome.CREATED
    return Outcome.FOLDED if row in journal.before or len(known) > aliases else Outcome.SEEN


def restore_merges(work: Restoration, lines: dict[int, MergeRecord]) -> None:
    pairs = {
        number: (EntityName(entity=each.entity, scope=each.scope), each.into)
        for number, each in lines.items()
    }
    with extend(work.event) as journal:
        entities = Entities(work.space, (name for pair in pairs.values() for name in pair))
        lock_nodes(journal, {row.node for row in entities.rows.values()})
        for number, pair in pairs.items():
            with work.line(number):
                # Read afresh, since each merge moves the nodes of others.
                row, survivor = (Entity.objects.get(pk=entities.get(name).pk) for name in pair)
                if row.merged_into_id or was_unmerged(row):
                    continue
                if row in chain(survivor):
                    raise Invalid(_("This merge would make an entity part of itself."))
                point(journal, [(row, survivor)])


def was_unmerged(row: Entity) -> bool:
    changes = Change.objects.filter(table=Entity._meta.label_lower, row=row.pk)
    return changes.filter(
        event__verb="unmerge", event__undone=False, after__has_key="merged_into_id"
    ).exists()


def chain(row: Entity | None) -> Iterator[Entity]:
    while row:
        yield row
        row = row.merged_into
