from facts.drafts import Question
from facts.queries.presets import choose_preset
from facts.queries.search import Hit, search
from facts.search.area import Area
from facts.search.tuning import Tuning
from spaces.access import Grant
from spaces.models import Space
from spaces.queries.scopes import read_by
from spaces.wiring import wired


def answer(grant: Grant, question: Question) -> list[Hit]:
    """What a read with this scope is told. It changes nothing."""
    tuning = Tuning.of(grant.space, choose_preset(question.preset, question.query))
    area = Area.of(grant.space, None, read_by(grant, question.scope))
    is_widened = grant.space.form == Space.Form.GRAPH and tuning.keywords_weight and question.query
    near = wired("widen_recall")(grant.space, area.scope_ids, question.query) if is_widened else {}
    return search(area, question.query, tuning, question.limit or tuning.top_k, near)
