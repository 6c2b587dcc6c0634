from dataclasses import dataclass
from datetime import datetime, tzinfo

from django.utils import timezone

from facts import dates
from facts.embedding.embedders import Vectors
from facts.search import keywords, marks
from facts.search.relatedness import Subject, subject_of
from spaces.queries.workspace import workspace_zone

MAX_TERMS, MAX_PERIODS = 200, 4
DATES_WITHIN_CHARACTERS = 1_000


@dataclass(frozen=True)
class Query:
    """A query, read once."""

    vector: Vectors
    subject: Subject
    terms: list[int]
    speakers: list[int]
    asks_when: bool
    periods: list[tuple[datetime, datetime]]  # The start and end of the days that it names.

    @classmethod
    def of(
        cls, text: str, vector: Vectors, model: str, zone: tzinfo | None = None, now: datetime | None = None
    ) -> "Query":
        start, periods = text[:DATES_WITHIN_CHARACTERS], []
        if dates.mentions_time(start):
            now = (now or timezone.now()).astimezone(zone or workspace_zone())
            periods = [each.moments(now.tzinfo) for each in dates.periods(start, now, looks_back=True)]
            if any(first > now for first, _last in periods):
                # Nothing has been observed then. But extraction writes "tomorrow (2026-03-08)", and that label is found.
                text = dates.resolve(start, now, looks_back=True) + text[DATES_WITHIN_CHARACTERS:]
        return cls(
            vector,
            subject_of(vector, model),
            list(dict.fromkeys(keywords.terms(text)))[:MAX_TERMS],
            marks.possible_speakers(text),
            dates.asks_when(start),
            periods[:MAX_PERIODS],
        )

    @property
    def direction(self) -> Vectors:
        return self.vector if self.subject.direction is None else self.subject.direction
