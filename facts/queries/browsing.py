from collections.abc import Sequence

from facts.drafts import Selection
from facts.models import Fact
from facts.queries.facts import selected
from facts.queries.search import search
from spaces.access import Grant
from spaces.paging import Page, paginate, paginate_ranked

BEST_MATCHES = 200


def best_matches(grant: Grant, selection: Selection, query: str) -> list[Fact]:
    return [hit.fact for hit in search(grant, selected(grant, selection), query, BEST_MATCHES)]


def browse(
    grant: Grant, selection: Selection, query: str, cursor: str | None, limit: int, order: Sequence[str]
) -> Page[Fact]:
    """One page of the selection: in `order`, or best first if there is a query."""
    if query.strip():
        return paginate_ranked(best_matches(grant, selection, query), cursor, limit)
    return paginate(selected(grant, selection).select_related("scope"), cursor, limit, order)
