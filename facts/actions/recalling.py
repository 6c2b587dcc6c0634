from facts.actions.usage import count_reuse
from facts.drafts import Question
from facts.models import Fact
from facts.queries.search import Hit, search
from spaces.access import Grant
from spaces.queries.scopes import readable


def recall(grant: Grant, question: Question) -> list[Hit]:
    """What an agent with this scope is told. Only an agent's own recall counts as use."""
    facts = Fact.objects.live().filter(scope__in=readable(grant, question.scope))
    limit = question.limit or grant.space.top_k
    if question.query.strip():
        hits = search(grant, facts, question.query, limit)
    else:
        hits = [
            Hit(fact, {}) for fact in facts.select_related("scope").order_by("-observed_at", "-id")[:limit]
        ]
    if grant.is_agent:
        count_reuse([hit.fact.pk for hit in hits])
    return hits
