"""Two months of invented calls, drawn with a fixed seed so that every demo is much the same."""

from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from facts.actions.presets import save_preset
from facts.actions.usage import report_useful, report_wrong
from facts.actions.writing import write
from facts.inputs import FactInput, Question
from memory_admin.demo import calls, lines
from memory_admin.demo.customers import CUSTOMERS, REGULARS, language
from memory_admin.demo.support import ZONE, scope
from memory_admin.demo.timeline import Timeline
from runs.actions.context import recall
from spaces.access import Grant
from spaces.models import Actor

DAYS = 60
SATURDAY = 5
JUNK_IMPORTANCE = 0.2
PRESET = "demo-strict"


class Traffic:
    def __init__(self, admin: Actor, agent: Grant) -> None:
        self.admin, self.agent, self.random = admin, agent, Random(7)
        self.callers = list(CUSTOMERS)[REGULARS:]

    def plan(self, timeline: Timeline) -> None:
        """The desk grows busier, and is closed at weekends."""
        save_preset(self.admin, PRESET, {"top_k": 2, "min_relevance": 0.15})
        leftovers = [
            FactInput(content=lines.LEFTOVER, scope=scope(code), importance=JUNK_IMPORTANCE)
            for code in self.callers[::2]
        ]
        timeline.at(timeline.ago(0.1), write, self.agent, leftovers)
        # Drawn apart from the calls, which are then the same whatever today's weekday is.
        number, random = len(calls.CALLS), Random(3)
        for days in range(DAYS, 0, -1):
            day = timeline.ago(days).astimezone(ZoneInfo(ZONE)).replace(hour=9, minute=0)
            count = random.randint(1, 3) if days < DAYS / 2 else 1
            for hour in range(count if day.weekday() < SATURDAY else 0):
                number += 1
                moment = day + timedelta(hours=3 * hour, minutes=random.randrange(170))
                timeline.at(moment, self.call, number, moment)

    def call(self, number: int, moment: datetime) -> None:
        random = self.random
        # Every other call is from one of a few frequent callers.
        code = (
            random.choice(self.callers[:6]) if number % 2 else self.callers[number // 2 % len(self.callers)]
        )
        tongue = language(code)
        run = calls.start(self.admin, number, code, random.choices(["phone", "chat", "web"], [8, 1, 1])[0])
        topics = random.sample(lines.TOPICS[tongue], 2)
        for query in [topics[0].query, *random.sample(lines.UNANSWERED[tongue], random.random() < 0.2)]:
            self.look_up(Question(query=query, scope=scope(code), preset=PRESET, run=run.name))
        blanks = {
            "allergen": Random(code).choice(lines.ALLERGENS[tongue]),
            "city": random.choice(lines.CITIES[tongue]),
            "order": 62_000 + 37 * number,
        }
        goodbye = random.choice(lines.GOODBYES[tongue])
        if random.random() < 0.55:
            junk = FactInput(
                content=goodbye,
                scope=scope(code),
                importance=JUNK_IMPORTANCE,
                run=run.name,
                observed_at=moment,
            )
            write(self.agent, [junk])
        turns = [text for topic in topics for text in (topic.said.format(**blanks), topic.answer)]
        calls.end(self.admin, run, [*turns, goodbye], moment)

    def look_up(self, question: Question) -> None:
        """What was worth remembering usually helps, and is sometimes wrong."""
        hits, chance = recall(self.agent, question), self.random.random()
        if hits and hits[0].fact.importance > JUNK_IMPORTANCE and chance < 0.85:
            (report_wrong if chance < 0.13 else report_useful)(self.agent, hits[0].fact)
