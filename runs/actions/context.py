from itertools import chain, zip_longest
from typing import Any

from facts.actions.recalling import recall
from facts.drafts import Question
from runs import prompting
from runs.models import Agent
from runs.queries.agents import attachments
from runs.queries.runs import scope_in_run

BUDGET = 8_000


def context(agent: Agent, question: Question) -> dict[str, Any]:
    """Recall from every attached space by its own preset, as text for the prompt."""
    question = question.model_copy(
        update={"scope": {"agent": agent.slug} | scope_in_run(agent.actor, question.scope, question.run)}
    )
    by_space = []
    for each in attachments(agent) if agent.memory_enabled else []:
        hits = recall(
            each.grant, question.model_copy(update={"preset": question.preset or each.usable_preset})
        )
        by_space.append([prompting.item_of(hit, each.grant.space, agent.zone) for hit in hits])
    # Scores of different spaces cannot be compared, so the spaces take turns.
    text, items = prompting.compose([item for item in chain(*zip_longest(*by_space)) if item], BUDGET)
    return {"text": text, "items": items}
