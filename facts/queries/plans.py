from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q, QuerySet

from facts import clustering
from facts.models import Fact, Handling, Outcome, Review, Write
from facts.search.area import Area
from facts.search.matrix import load_vectors
from spaces.models import Scope, Space

WINDOW = 3_000
PREVIEWED_SCOPES = 100
SHOWN = 10


def open_to_consolidation() -> QuerySet[Fact]:
    """Not what a person is deciding on, or has chosen to keep apart."""
    held = Review.objects.filter(
        Q(first=OuterRef("pk")) | Q(second=OuterRef("pk")), status__in=[Review.OPEN, Review.Decision.BOTH]
    )
    return Fact.objects.live().filter(handling=Handling.PLAIN).exclude(Exists(held))


def plans(space: Space, scope: Scope, facts: QuerySet[Fact]) -> Iterator[clustering.Plan]:
    """A large scope is taken a window at a time, so that the cost grows only with its size."""
    facts, after = facts.filter(scope=scope).order_by("id"), 0
    while len(window := {fact.pk: fact for fact in facts.filter(id__gt=after)[:WINDOW]}) > 1:
        after = max(window)
        _scopes, ids, vectors = load_vectors(
            Area.of(space, Fact.objects.filter(id__in=window), [scope]).passages
        )
        yield clustering.plan([window[pk] for pk in ids.tolist()], vectors, space.dedupe_threshold)
        if len(window) < WINDOW:
            return


def would_fold(space: Space) -> list[tuple[Fact, Fact, float]]:
    """Stored pairs that this threshold folds, from the space's newest scopes."""
    pairs: list[tuple[Fact, Fact, float]] = []
    for scope in space.scopes.filter(size__gt=1).order_by("-id")[:PREVIEWED_SCOPES]:
        pairs += next(
            plans(space, scope, Fact.objects.live().filter(handling=Handling.PLAIN)), clustering.Plan()
        ).folds
        if len(pairs) >= SHOWN:
            break
    return pairs[:SHOWN]


def would_not_fold(space: Space) -> list[tuple[Fact, Write, float]]:
    """Past folds that this threshold would have left to Review."""
    folds = Write.objects.filter(
        fact__space=space, outcome=Outcome.FOLDED, undone=False, cosine__lt=space.dedupe_threshold
    )
    return [
        (each.fact, each, each.cosine or 0) for each in folds.select_related("fact").order_by("-id")[:SHOWN]
    ]
