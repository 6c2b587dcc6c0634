"""A conversation's issue, outcome and next step, in the speakers' own words."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from facts.call_summaries import BETWEEN, HEADINGS, CallSummary
from facts.dates import resolve
from facts.overlap import coverage
from runs.extraction.passages import Passage
from runs.extraction.types import Memory

PART_BY_LABEL = {
    "issue": "issue",
    "reference": "issue",
    "request": "issue",
    "done": "outcome",
    "resolved": "resolved",
    "promise": "promised",
    "todo": "todo",
}
PROBLEM = ("issue", "resolved")  # The later of these says whether a problem is still there.
PART_CHARACTERS = 320
MOST_REQUESTS = 3
SAID_ALREADY = 0.9


def summarise(
    found: Sequence[tuple[str, Passage]], ended_at: datetime
) -> tuple[Memory | None, list[Passage]]:
    """The summary, and the passages that it had no room for."""
    chosen: dict[str, list[Passage]] = defaultdict(list)
    left_out, requests = [], 0
    # Problems come before requests. Of what we did and promised, the last word holds.
    for label, passage in sorted(found, key=lambda each: priority(*each)):
        part = chosen[PART_BY_LABEL[label]]
        so_far = " ".join(each.text for each in part)
        requests += label == "request"
        is_full = len(so_far) + len(passage.text) > PART_CHARACTERS or (
            label == "request" and requests > MOST_REQUESTS
        )
        if part and (is_full or coverage(passage.text, so_far) > SAID_ALREADY):
            left_out.append(passage)
        else:
            part.append(passage)
    in_order = {part: sorted(chosen[part], key=place) for part in HEADINGS}
    summary = CallSummary(
        **{
            part: [resolve(each.text, ended_at).replace(BETWEEN, ", ") for each in passages]
            for part, passages in in_order.items()
        }
    )
    quote = "\n".join(
        each.quote for each in sorted((each for part in in_order.values() for each in part), key=place)
    )
    problems = [
        label for label, _passage in sorted(found, key=lambda each: place(each[1])) if label in PROBLEM
    ]
    return as_memory(summary, quote, is_open_issue=problems[-1:] == ["issue"]), left_out


def as_memory(summary: CallSummary, quote: str, is_open_issue: bool) -> Memory | None:
    importance = 0.8 if summary.promised or summary.todo else 0.5
    memory = Memory(str(summary), quote, "episodic", importance, is_summary=True, is_open_issue=is_open_issue)
    return memory if summary else None


def place(passage: Passage) -> tuple[int, int]:
    return passage.clauses[0].turn, passage.clauses[0].span.start


def priority(label: str, passage: Passage) -> tuple[int, int]:
    turn = passage.clauses[0].turn
    return label == "request", turn if PART_BY_LABEL[label] == "issue" else -turn
