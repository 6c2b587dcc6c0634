"""Some callers send the whole chat again at every turn. Its newest summary takes the place of the earlier ones."""

from facts.actions.writing import Batch, Written, commit
from facts.call_summaries import CallSummary
from facts.models import Fact, Handling, Kind, State
from facts.overlap import share_in, weighted
from spaces.journal import Journal, extend
from spaces.locks import changing

SAID_AGAIN = 0.9


@changing()
def store(batch: Batch, chat: list[str]) -> list[Written]:
    results, event = commit(batch)
    summaries = [each.fact for each in results if is_summary(each.fact)]
    if chat and summaries and not batch.grant.dry_run:
        with extend(event) as journal:
            retire_earlier(journal, summaries[-1], chat)
    return results


def is_summary(fact: Fact) -> bool:
    """Extracted, and not handed over word for word."""
    return (
        (fact.kind, fact.handling) == (Kind.EPISODIC, Handling.PLAIN)
        and fact.status in (State.LIVE, State.HELD)
        and str(CallSummary.parse(fact.content)) == fact.content
        and bool(fact.wording.quote)
    )


def retire_earlier(journal: Journal, new: Fact, chat: list[str]) -> None:
    """An earlier summary is of the same chat if all that it quotes is in this one."""
    turns = [weighted(text) for text in chat]
    alike = Fact.objects.filter(scope=new.scope, kind=new.kind, status=new.status, metadata=new.metadata)
    for old in filter(is_summary, alike.filter(id__lt=new.pk).select_related("wording")):
        quoted = map(weighted, old.wording.quote.splitlines())
        if all(any(share_in(line, turn) >= SAID_AGAIN for turn in turns) for line in quoted):
            journal.change(old, status=State.SUPERSEDED, successor_id=new.pk)
