from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet

from facts.embedding.embedders import embedder, unrelated_cosine
from facts.models import Fact
from facts.search import keywords
from facts.search.candidates import gather
from spaces.access import Grant


@dataclass
class Hit:
    fact: Fact
    parts: dict[str, float]

    @property
    def score(self) -> float:
        return sum(self.parts.values())


def search(grant: Grant, facts: QuerySet[Fact], query: str, limit: int) -> list[Hit]:
    """The facts that best match the query, by meaning and keywords together."""
    space = grant.space
    model = space.indexed_model
    passages = space.passages.filter(model=model, wording__in=facts.values("wording"))
    pool = gather(passages, embedder(model).embed([query])[0], list(set(keywords.terms(query))))
    if not pool.population:
        return []
    baseline = unrelated_cosine(model)
    meaning = np.maximum(pool.cosines - baseline, 0) / (1 - baseline)
    rarity = np.log((pool.population + 1) / (pool.holders + 0.5))
    matched = (pool.counts > 0) @ rarity / (rarity.sum() or 1)
    parts = {"meaning": space.meaning_weight * meaning, "keywords": space.keywords_weight * matched}
    best: dict[int, int] = {}
    for row in np.argsort(-sum(parts.values())):
        if len(best) < limit and max(meaning[row], matched[row]) >= space.min_relevance:
            best.setdefault(int(pool.facts[row]), row)
    found = facts.select_related("scope").in_bulk(best)
    return [
        Hit(found[pk], {name: float(part[row]) for name, part in parts.items()})
        for pk, row in best.items()
        if pk in found
    ]
