from collections.abc import Iterable

from django.db import connection
from django.db.models import Q
from django.utils.translation import gettext as _

from spaces.errors import Conflict
from spaces.journal import Journal
from spaces.models import Change, Event, MergedId

MOST_IDS = 20


def lock_merges() -> None:
    """Merges are rare, so they take turns."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('merges'))")


def point(journal: Journal, code: str, into: str) -> None:
    for each in (into, code):
        row, _is_new = MergedId.objects.get_or_create(code=each, defaults={"root": each})
    journal.change(row, into=into)
    journal.flush()


def find_roots(codes: Iterable[str]) -> list[str]:
    """After pointers have changed. Returns every id that was, or now is, with one of these."""
    own = MergedId.objects.filter(code__in=list(codes))
    near = MergedId.objects.filter(Q(id__in=own) | Q(code__in=own.values("into")))
    rows = {row.code: row for row in MergedId.objects.filter(root__in=near.values("root"))}
    for row in rows.values():
        path = [row.code]
        while into := rows[path[-1]].into:
            if into in path:
                raise Conflict(_("These customers have since been merged the other way round."))
            path.append(into)
        row.root = path[-1]
    roots = [row.root for row in rows.values()]
    if any(roots.count(root) > MOST_IDS for root in roots):
        raise Conflict(_("A customer can have at most %d ids.") % MOST_IDS)
    MergedId.objects.bulk_update(rows.values(), ["root"])
    return list(rows)


def forget_id(code: str) -> list[str]:
    """For erasure. The customer's other ids stay together. Returns all that the id was with."""
    if not (row := MergedId.objects.filter(code=code).first()):
        return []
    lock_merges()
    group = list(MergedId.objects.filter(root=row.root).exclude(pk=row.pk))
    named = Q(row=row.pk) | Q(after__into=code) | Q(before__into=code)
    changes = Change.objects.filter(named, table=MergedId._meta.label_lower)
    Event.objects.filter(id__in=list(changes.values_list("event", flat=True))).delete()
    heir = row.into or next((each.code for each in group if each.into == code), "")
    MergedId.objects.filter(into=code).update(into=heir)
    MergedId.objects.filter(code=heir, into=heir).update(into="")
    row.delete()
    return [code, *find_roots(each.code for each in group)]
