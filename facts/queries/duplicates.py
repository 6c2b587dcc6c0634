"""A fact that was out of use may have been written anew. Bringing it back would then say it twice."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from facts.meaning import Verdict
from facts.models import Fact
from facts.restatement import judge
from spaces.errors import Conflict
from spaces.models import Change, Event


def duplicates(facts: QuerySet[Fact], others: QuerySet[Fact]) -> Iterator[tuple[Fact, Fact]]:
    """Each fact, with any of the others that has its very words and that a write would have folded it into."""
    alike = others.filter(scope=OuterRef("scope"), digest=OuterRef("digest")).exclude(pk=OuterRef("pk"))
    for fact in facts.filter(Exists(alike)).iterator():
        for other in others.filter(scope=fact.scope_id, digest=fact.digest).exclude(pk=fact.pk):
            if judge(other, fact, None, 1) == Verdict.SAME:
                yield fact, other


def repeats(returning: QuerySet[Fact]) -> set[int]:
    """Those to leave out: they have a live duplicate, or a newer one that returns with them."""
    return {fact.pk for fact, _duplicate in duplicates(returning, Fact.objects.live())} | {
        fact.pk for fact, duplicate in duplicates(returning, returning) if fact.pk < duplicate.pk
    }


def refuse_duplicate(fact: Fact) -> None:
    if pair := next(duplicates(Fact.objects.filter(pk=fact.pk), Fact.objects.live()), None):
        raise Conflict(_("Fact %d is live and says the same.") % pair[1].pk)


def check_undo(undo: Event) -> None:
    """Only a duplicate that came after the undone event is in the way. Earlier ones were live together before."""
    changed = undo.changes.filter(table=Fact._meta.label_lower)
    revived = changed.filter(after__has_any_keys=["status", "expires_at", "digest"]).values("row")
    later = Change.objects.filter(
        table=Fact._meta.label_lower,
        row=OuterRef("pk"),
        event__gt=undo.undoes_id,
        event__undone=False,
        event__undoes=None,
    )
    live = Fact.objects.live()
    newer = live.filter(Exists(later)).exclude(id__in=changed.values("row"))
    if pair := next(duplicates(live.filter(id__in=revived), newer), None):
        raise Conflict(_("Fact %d is live and says the same as one that this would bring back.") % pair[1].pk)
