"""A logged query is often a customer's turn word for word, so what leaves a transcript leaves the queries too."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from runs.models import Run
from spaces.masking.appending import WORD
from spaces.models import Event


def reads_in(run: Run) -> QuerySet[Event]:
    return Event.objects.filter(is_read=True, run=run.name, actor__in=run.agent_ids)


def follow_turns(reads: QuerySet[Event], before: Sequence[str], after: Sequence[str]) -> None:
    """A query that was one of the turns becomes what that turn is now. Any other is emptied if it has a lost word."""
    changed = {old.strip(): new for old, new in zip(before, after, strict=True) if old != new}
    if not changed:
        return
    lost, edited = words_in(changed) - words_in(after), []
    for read in reads.only("detail"):
        query = read.detail.get("query", "")
        if query.strip() in changed or lost & words_in([query]):
            read.detail["query"] = changed.get(query.strip(), "")
            edited.append(read)
    Event.objects.bulk_update(edited, ["detail"], batch_size=500)


def words_in(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in WORD.findall(text.casefold())}
