from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from facts.inputs import Selection
from facts.models import Fact
from facts.queries.facts import selected
from facts.queries.presets import BLENDED
from facts.queries.search import search
from facts.search.area import Area
from facts.search.tuning import Tuning
from spaces.access import Grant
from spaces.paging import Page, paginate, read_cursor
from spaces.queries.scopes import listable

BEST_MATCHES = 200


def best_matches(
    grant: Grant, selection: Selection, query: str, count: int = BEST_MATCHES, as_of: datetime | None = None
) -> list[Fact]:
    space, facts = grant.space, selected(grant, selection, as_of=as_of)
    if selection.scope or grant.is_agent:
        area = Area.of(space, facts, list(listable(grant, selection.scope)), as_of)
    else:
        area = Area.everywhere(space, facts, as_of)
    # Someone looking for a fact wants that fact, and not the ones beside it.
    tuning = replace(Tuning.of(space, BLENDED), context_weight=0)
    return [hit.fact for hit in search(area, grant.mask(query), tuning, min(count, BEST_MATCHES))]


def browse(
    grant: Grant,
    selection: Selection,
    query: str,
    cursor: str | None,
    limit: int,
    order: Sequence[str],
    as_of: datetime | None = None,
) -> Page[Fact]:
    """One page of the selection: in `order`, or best first if there is a query."""
    if query.strip():
        start = read_cursor(cursor, 1)[0] if cursor else 0
        ranked, end = best_matches(grant, selection, query, start + limit + 1, as_of), start + limit
        return Page(ranked[start:end], str(end) if end < len(ranked) else None)
    return paginate(selected(grant, selection, as_of=as_of).select_related("scope"), cursor, limit, order)
