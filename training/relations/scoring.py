"""Scores the relation finder on `development.txt` or `test.txt`. A triple is right only if both ids are."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from runs.extraction.relations.finding import find
from runs.extraction.relations.schema import SYMMETRIC
from runs.extraction.types import Relation, Statement

MOMENT = datetime(2026, 6, 1, tzinfo=UTC)


@dataclass
class Score:
    right: int = 0
    wrong: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)

    @property
    def precision(self) -> float:
        return self.right / max(self.right + len(self.wrong), 1)

    @property
    def recall(self) -> float:
        return self.right / (self.right + len(self.missed))

    def __str__(self) -> str:
        return f"precision {self.precision:.1%}, recall {self.recall:.1%}, of {self.right + len(self.missed)} relations"


def labelled(name: str) -> Iterator[tuple[Statement, list[Relation]]]:
    for line in Path(__file__).with_name(f"{name}.txt").read_text().splitlines()[1:]:
        text, _, stated = line[3:].partition(" =>")
        yield (
            Statement(text, text, line[0] == "c"),
            [Relation(*each.split()) for each in stated.split(";") if each],
        )


def spelled(relation: Relation) -> str:
    ends = [relation.subject, relation.object]
    return f" {relation.relationship} ".join(sorted(ends) if relation.relationship in SYMMETRIC else ends)


def score(name: str) -> Score:
    result = Score()
    for statement, stated in labelled(name):
        (relations,) = find([statement], MOMENT, lambda _keys: {})
        found, truth = set(map(spelled, relations)), set(map(spelled, stated))
        result.right += len(found & truth)
        result.wrong += [f"{statement.text} {each}" for each in found - truth]
        result.missed += [f"{statement.text} {each}" for each in truth - found]
    return result
