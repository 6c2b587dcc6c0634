"""Scores an extractor on the labelled conversations in `held_out/`, which nothing was trained or tuned on."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from facts.call_summaries import CallSummary
from facts.overlap import coverage
from runs.extraction.examples import Example, read_examples
from runs.extraction.passages import CONSENT, LASTING
from runs.extraction.types import Extraction, Memory, Reason, Transcript
from spaces.errors import Unavailable

HELD_OUT = Path(__file__).with_name("held_out")
MATTER = ("issue", "done", "promise", "todo")
HARMLESS = ("request", "reference", "resolved", "steps", "record")
ENDED_AT = datetime(2026, 3, 3, 10, tzinfo=UTC)
# A clause counts as stored if this much of it is, by weight of rare words.
STORED_SHARE = 0.6


@dataclass
class Score:
    counts: Counter[str]

    def share(self, name: str) -> float:
        return self.counts[name] / max(self.counts[f"of {name}"], 1)

    def __str__(self) -> str:
        titles = {
            "lasting": "lasting facts kept",
            "matter": "issues, outcomes and promises kept",
            "junk": "stored lines that are junk",
        }
        lines = [
            f"{title}: {self.counts[name]} of {self.counts[f'of {name}']} ({self.share(name):.0%})"
            for name, title in titles.items()
        ]
        checks = {
            "held": "held for Review, and not counted above",
            "invented": "dropped for want of evidence",
            "failed": "conversations with no usable answer, counted as nothing kept",
        }
        lines += [f"{title}: {self.counts[name]}" for name, title in checks.items() if self.counts[name]]
        return "\n".join(lines)


def held_out(language: str = "*") -> list[Example]:
    """Without those that ask to keep something out, where the labels do not say what should be stored."""
    examples = read_examples(HELD_OUT, f"{language}.txt")
    return [
        each
        for each in examples
        if not any(clause.label in CONSENT for turn in each.clauses for clause in turn)
    ]


def score(extract: Callable[[Transcript], Extraction], examples: Iterable[Example]) -> Score:
    """Raises Unavailable if the model fails on the first conversation, which points to its settings."""
    counts = Counter[str]()
    for number, example in enumerate(examples):
        try:
            found = extract(Transcript(ENDED_AT, example.messages))
        except Unavailable:
            if not number:
                raise
            found = Extraction()
            counts["failed"] += 1
        memories = [each for each in found.memories if not each.is_doubtful]
        counts["held"] += len(found.memories) - len(memories)
        counts["invented"] += sum(
            each.reason in (Reason.NO_QUOTE, Reason.UNSUPPORTED) for each in found.dropped
        )
        clauses = [clause for turn in example.clauses for clause in turn]
        stored = [f"{memory.content}\n{memory.quote}" for memory in memories]
        for name, labels in (("lasting", LASTING), ("matter", MATTER)):
            wanted = [clause.text for clause in clauses if clause.label in labels]
            counts[f"of {name}"] += len(wanted)
            counts[name] += sum(any(is_in(text, each) for each in stored) for text in wanted)
        useful = [clause.text for clause in clauses if clause.label in (*LASTING, *MATTER, *HARMLESS)]
        for memory in memories:
            for line in spoken_lines(memory):
                counts["of junk"] += 1
                counts["junk"] += not any(is_in(text, line) or is_in(line, text) for text in useful)
    return Score(counts)


def spoken_lines(memory: Memory) -> list[str]:
    """The labels are on the speakers' words, so a rewrite is judged by what it quotes."""
    if not memory.is_summary:
        return [memory.quote]
    return memory.quote.splitlines() if memory.is_rewritten else CallSummary.parse(memory.content).items


def is_in(part: str, whole: str) -> bool:
    return part in whole or coverage(part, whole) >= STORED_SHARE
