"""What is too old to tell an agent unasked. It stays live, so a query still finds it."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from django.db.models import Q
from django.utils import timezone

from facts.call_summaries import CallSummary
from facts.dates import last_day
from facts.models import Fact, Handling, Matter, Progress
from facts.models.facts import OPEN, WELL_PAST
from facts.queries.search import Hit
from runs.models import Agent
from runs.prompting import Item, item_of
from spaces.models import Space

OPEN_STAYS = 2  # Times as long as a conversation.


@dataclass(frozen=True)
class Fading:
    now: datetime
    span: timedelta

    @classmethod
    def of(cls, agent: Agent) -> "Fading":
        return cls(timezone.now().astimezone(agent.zone), timedelta(days=agent.summary_days))

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def zone(self) -> tzinfo:
        assert self.now.tzinfo
        return self.now.tzinfo

    @property
    def possible(self) -> Q:
        """Leaves out in SQL most of what `item` would, so that it takes no place among those considered."""
        lasts = Q(matter="") & ~Q(handling=Handling.SUMMARY) | Q(sensitive=True) | Q(ends_on__isnull=False)
        is_recent = Q(observed_at__gte=self.now - OPEN_STAYS * self.span)
        has_ended = Q(matter="", ends_on__lt=self.today - WELL_PAST)
        return (lasts | is_recent | OPEN & Q(due_on__isnull=False)) & ~has_ended

    def item(self, hit: Hit, space: Space) -> Item | None:
        """None if it has ended or faded. A summary loses the customer's own follow-ups that are well past."""
        fact, item = hit.fact, item_of(hit, space, self.zone)
        if item["progress"] == Progress.ENDED or self.has_faded(fact):
            return None
        if item["section"] != "next_step":
            return item
        summary, said_at = CallSummary.parse(fact.content), fact.observed_at.astimezone(self.zone)
        ahead = [
            each for each in summary.todo if (last_day(each, said_at) or date.max) >= self.today - WELL_PAST
        ]
        # One that is only plans has an end of its own, unless a person took that away.
        if ahead == summary.todo or (summary.items == summary.todo and not ahead):
            return item
        summary.todo = ahead
        section = "next_step" if summary.promised or ahead else "conversation"
        return item | {"content": str(summary), "section": section}

    def has_faded(self, fact: Fact) -> bool:
        is_summary = fact.handling == Handling.SUMMARY
        if not (is_summary or fact.matter) or (fact.is_open and fact.due_on):
            return False
        if not is_summary and fact.sensitive and not fact.closed_at:
            return False
        age = self.now - fact.observed_at
        if age <= self.span or (fact.ends_on and not fact.closed_at):
            return False
        return age > OPEN_STAYS * self.span or not self.stays_longer(fact)

    def stays_longer(self, fact: Fact) -> bool:
        """A promise does, and an issue that nothing was done about. So does good news, which may answer one."""
        summary = CallSummary.parse(fact.content) if fact.handling == Handling.SUMMARY else CallSummary()
        if fact.is_open:
            return fact.matter == Matter.PROMISE or not summary.outcome
        return is_good_news(summary)


def is_good_news(summary: CallSummary) -> bool:
    return bool(summary.resolved and not summary.issue)
