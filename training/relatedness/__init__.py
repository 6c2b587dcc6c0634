"""Invented, model-labelled facts with the queries that should find them.

A line is `fact | query | query`. `# name` starts a subject; a query has nothing to do with the facts of other subjects.
A line with no fact holds queries that should find nothing. `train-*.txt` trains, `calibration.txt` sets the floor, and
`test.txt` only measures.
"""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from facts.patterns import is_korean

FACTS_IN_A_SCOPE = 5


class Line(NamedTuple):
    subject: str
    fact: str
    queries: list[str]


class Trial(NamedTuple):
    kind: str  # "related", whose first fact should be found; "unrelated"; or "unanswered", on another personal subject.
    query: str
    facts: list[str]


def lines(pattern: str) -> Iterator[Line]:
    subject = ""
    for path in sorted(Path(__file__).parent.glob(pattern)):
        for line in filter(None, path.read_text("utf-8").splitlines()):
            if line.startswith("#"):
                subject = line[1:].strip()
            else:
                fact, *queries = (part.strip() for part in line.split("|"))
                yield Line(subject, fact, [*filter(None, queries)])


def trials(pattern: str) -> Iterator[Trial]:
    every, chance = list(lines(pattern)), random.Random(0)
    for subject, fact, queries in every:
        for query in queries:
            others = [
                each.fact
                for each in every
                if each.fact and each.subject != subject and is_korean(each.fact) == is_korean(query)
            ]
            if fact:
                yield Trial("related", query, [fact, *chance.sample(others, FACTS_IN_A_SCOPE - 1)])
                yield Trial("unanswered", query, chance.sample(others, FACTS_IN_A_SCOPE))
            else:
                yield from (
                    Trial("unrelated", query, chance.sample(others, FACTS_IN_A_SCOPE)) for _ in range(3)
                )
