"""A customer who was merged has several ids. Each keeps its own scopes, which are siblings."""

from collections.abc import Iterable

from django.db.models import Q

from spaces import sql
from spaces.models import Change, MergedId
from spaces.values import Labels


def ids_of(code: str) -> list[str]:
    """All of the customer's ids, starting with the one that the others were merged into."""
    return sql.merged_ids([code]).get(code, [code])


def ever_with(codes: Iterable[str]) -> set[str]:
    """The ids, and all that are or once were merged with them. Their stored briefings hold each other's memory."""
    found = set(codes)
    while rows := list(MergedId.objects.filter(code__in=found)):
        changes = Change.objects.filter(
            Q(row__in=[row.pk for row in rows]) | Q(after__into__in=list(found)),
            table=MergedId._meta.label_lower,
        )
        near = MergedId.objects.filter(
            Q(root__in=[row.root for row in rows])
            | Q(id__in=changes.values("row"))
            | Q(code__in=[after.get("into", "") for after in changes.values_list("after", flat=True)])
        )
        if not (more := set(near.values_list("code", flat=True)) - found):
            break
        found |= more
    return found


def with_siblings(*scopes: Labels) -> list[Labels]:
    """The scopes, and the same with each of their customers' other ids."""
    codes = {labels["customer"] for labels in scopes if "customer" in labels}
    merged = sql.merged_ids(list(codes)) if codes else {}
    others = (
        labels | {"customer": other}
        for labels in scopes
        for other in merged.get(labels.get("customer", ""), [])
        if other != labels["customer"]
    )
    return [*scopes, *others]


def contains(field: str, labels: Labels) -> Q:
    """That a JSON field of labels contains these, under any of the customer's ids."""
    return any_of(Q(**{f"{field}__contains": each}) for each in with_siblings(labels))


def any_of(conditions: Iterable[Q]) -> Q:
    return Q(*conditions, _connector=Q.OR)


def contradicts(labels: Labels, fixed: Labels) -> bool:
    return any(
        labels.get(key, value) != value and not (key == "customer" and labels[key] in ids_of(value))
        for key, value in fixed.items()
    )
