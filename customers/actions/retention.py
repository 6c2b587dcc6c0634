from customers.models import Conversation
from customers.queries.briefings import NOTHING
from runs.actions.discarding import remove_expired
from runs.models import Agent
from spaces.locks import changing

RUNS_AT_ONCE, BATCHES = 500, 10


def remove_old_transcripts() -> None:
    """With the briefings that were stored beside them. A longer backlog waits for the next upkeep."""
    for agent in Agent.objects.exclude(transcript_days=None):
        for _batch in range(BATCHES):
            with changing():
                ids = remove_expired(agent, RUNS_AT_ONCE)
                Conversation.objects.filter(run__in=ids).update(briefing=NOTHING)
            if len(ids) < RUNS_AT_ONCE:
                break
