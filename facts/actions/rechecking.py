"""A fact that is reworded or brought back is compared with its scope, as a new one is."""

from collections.abc import Sequence

from django.db.models import Q

from facts.actions.merging import refresh_merged
from facts.actions.reconciling import Reconciler, Relation
from facts.candidates import Candidates, NewFact
from facts.models import Fact, Handling, Passage, Review, State
from facts.search.matrix import load_vectors
from spaces.journal import Journal
from spaces.models import Space

AT_ONCE = 500


def recheck_restored(journal: Journal, ids: Sequence[int]) -> None:
    """A person chose to bring these back, so a conflict goes to Review and never retires them again."""
    for start in range(0, len(ids), AT_ONCE):
        reconciler = reconciler_for(journal, ids[start : start + AT_ONCE])
        for number, each in enumerate(reconciler.candidates.new_facts):
            reconciler.settle(
                each.fact,
                live_relations(reconciler, number, may_supersede=False),
                is_new=False,
                may_supersede=False,
            )


def recheck_reworded(journal: Journal, fact: Fact) -> None:
    """Its pairs in Review were about other words. One stays only if the new words raise it too."""
    reconciler = reconciler_for(journal, [fact.pk])
    if not reconciler.candidates.new_facts:
        return
    relations = {each.fact.pk: each for each in live_relations(reconciler, 0, may_supersede=True)}
    pairs = Review.objects.filter(Q(first=fact) | Q(second=fact), status=Review.OPEN).exclude(
        reason=Review.Reason.RESTATED
    )
    for review in pairs:
        other = relations.get(review.second_id if review.first_id == fact.pk else review.first_id)  # type: ignore[arg-type]
        if other and other.reason == review.reason:
            del relations[other.fact.pk]
        else:
            journal.change(review, status=Review.OUTDATED)
    reconciler.settle(reconciler.candidates.new_facts[0].fact, list(relations.values()), is_new=True)
    refresh_merged(journal, reconciler.lost_members)


def reconciler_for(journal: Journal, ids: Sequence[int]) -> Reconciler:
    journal.flush()
    return Reconciler(journal, Candidates(journal.space, with_vectors(journal.space, ids)))


def with_vectors(space: Space, ids: Sequence[int]) -> list[NewFact]:
    facts = Fact.objects.live().filter(id__in=ids, handling__in=[Handling.PLAIN, Handling.PERSONAL])
    passages = Passage.objects.filter(wording__in=facts.values("wording"), model=space.indexed_model)
    _scopes, embedded, vectors = load_vectors(passages)
    by_id = dict(zip(embedded.tolist(), vectors, strict=True))
    return [NewFact(fact, by_id.get(fact.pk)) for fact in facts.select_related("scope").order_by("id")]


def live_relations(reconciler: Reconciler, number: int, may_supersede: bool) -> list[Relation]:
    fact = reconciler.candidates.new_facts[number].fact
    return [
        each
        for each in reconciler.relations(number, fact, may_supersede)
        if each.head.state == State.LIVE and each.head != fact
    ]
