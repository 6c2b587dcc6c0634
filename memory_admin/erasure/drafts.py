"""A draft holds copies of what it would write, and of the briefing that would follow. No fact points to them."""

from collections.abc import Callable

from django.db.models import F, Func, JSONField, Q, QuerySet, Value

from customers.models import Conversation
from customers.queries.briefings import PREVIEW
from facts.call_summaries import CallSummary, repeats_any
from facts.models import Fact, Write
from memory_admin.erasure.turns import struck
from spaces import merged
from spaces.models import Event, Scope
from spaces.scopes import is_shared, owner_of
from spaces.values import Labels


def discard_previews(talks: QuerySet[Conversation]) -> None:
    """Whole, since a preview may word the same thing in a way that no stored fact does."""
    rest = Func(
        F("briefing"),
        Value(PREVIEW),
        template="(%(expressions)s)",
        arg_joiner=" - ",
        output_field=JSONField(),
    )
    talks.filter(briefing__has_key=PREVIEW).update(briefing=rest)


def forget_drafted(facts: QuerySet[Fact]) -> None:
    """Removes the writes that repeat the facts from their owners' drafts."""
    writes = list(Write.objects.filter(fact__in=facts).values_list("content", "quote"))
    passages = {text for pair in writes for text in pair}
    repeats = repeats_any([content for content, _quote in writes])

    def is_unwanted(line: str) -> bool:
        return struck(line, passages) != line or repeats(line)

    for scope in Scope.objects.filter(id__in=facts.values("scope")):
        remove_writes(scope.labels, is_unwanted)


def remove_writes(labels: Labels, is_unwanted: Callable[[str], bool]) -> None:
    """From the drafts of the scope's owner, with any agent and in any space."""
    owner = owner_of(labels)
    theirs = Scope.objects.filter(Q(labels=labels) if is_shared(owner) else merged.contains("labels", owner))
    for event in Event.objects.filter(scope__in=theirs, verb="dry_run").select_for_update(of=["self"]):
        gone = [
            each
            for each in event.detail["writes"]
            if any(
                map(
                    is_unwanted,
                    [*CallSummary.parse(each["content"]).items, *each.get("quote", "").splitlines()],
                )
            )
        ]
        if gone:
            event.detail["writes"] = [each for each in event.detail["writes"] if each not in gone]
            event.save(update_fields=["detail"])
