"""The text of a conversation's summary. Its fact's content is the only copy, so erasure has one place to reach."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields

from facts.overlap import share_in, weighted

HEADINGS = {
    "issue": ("Asked", "문의"),
    "outcome": ("Done", "처리"),
    "resolved": ("Resolved", "해결"),
    "promised": ("We promised", "우리 약속"),
    "todo": ("They promised", "고객 약속"),
}
PART_BY_HEADING = {heading: part for part, headings in HEADINGS.items() for heading in headings}
BETWEEN = " · "
HANGUL = re.compile("[가-힣]")
REPEATED_SHARE = 0.45


@dataclass
class CallSummary:
    issue: list[str] = field(default_factory=list)
    outcome: list[str] = field(default_factory=list)
    resolved: list[str] = field(default_factory=list)
    promised: list[str] = field(default_factory=list)
    todo: list[str] = field(default_factory=list)

    @classmethod
    def parse(cls, content: str) -> "CallSummary":
        """A line with no heading, as a person may write, counts as the issue."""
        summary = cls()
        for line in filter(str.strip, content.splitlines()):
            heading, _, text = line.partition(": ")
            part = PART_BY_HEADING.get(heading)
            getattr(summary, part or "issue").extend((text if part else line).split(BETWEEN))
        return summary

    def __bool__(self) -> bool:
        return bool(self.items)

    def __str__(self) -> str:
        return self.lines(*HEADINGS)

    @property
    def items(self) -> list[str]:
        return [item for part in fields(self) for item in getattr(self, part.name)]

    def lines(self, *parts: str) -> str:
        language = any(HANGUL.search(item) for item in self.items)
        return "\n".join(
            f"{HEADINGS[part][language]}: {BETWEEN.join(items)}"
            for part in parts
            if (items := getattr(self, part))
        )

    def without(self, is_unwanted: Callable[[str], bool]) -> "CallSummary":
        return CallSummary(
            **{part: [each for each in getattr(self, part) if not is_unwanted(each)] for part in HEADINGS}
        )

    def as_json(self) -> dict[str, str | None]:
        return {
            "issue": BETWEEN.join(self.issue) or None,
            "outcome": BETWEEN.join(self.outcome + self.resolved) or None,
            "next_step": self.lines("promised", "todo") or None,
        }


def repeats_any(texts: list[str]) -> Callable[[str], bool]:
    """A test of whether a summary's item gives away one of the texts. Of an answer, the answer alone is enough."""
    removed = [weighted(part) for text in texts for part in {text, text.rpartition(" → ")[2]}]
    removed = [words for words in removed if sum(words.values()) > 0.2]

    def repeats(item: str) -> bool:
        words = weighted(item)
        return any(share_in(each, words) >= REPEATED_SHARE for each in removed)

    return repeats
