from collections.abc import Callable

from facts.inputs import Question
from facts.models import State
from facts.queries.facts import lookups
from facts.queries.past import facts_at
from facts.queries.presets import choose_preset
from facts.queries.search import Hit, search
from facts.search.area import Area
from facts.search.relevance import Near
from facts.search.tuning import Tuning
from spaces.access import Grant
from spaces.queries.scopes import read_by


def answer(grant: Grant, question: Question, related: Callable[[Area, str], Near]) -> list[Hit]:
    """What a read with this scope is told. `related` finds facts by other means than their words."""
    tuning = Tuning.of(grant.space, choose_preset(question.preset, question.query))
    wanted, as_of = lookups(question), question.as_of
    among = facts_at(as_of, grant.actor, State.LIVE).filter(**wanted) if wanted or as_of else None
    area = Area.of(grant.space, among, read_by(grant, question.scope), as_of)
    near = related(area, question.query) if tuning.keywords_weight and question.query else {}
    return search(area, question.query, tuning, question.limit or tuning.top_k, near, question.time_zone)
