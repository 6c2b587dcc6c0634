"""A language model only proposes. What it proposes is kept if the transcript bears it out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from facts.dates import resolve
from runs.extraction import clauses
from runs.extraction.clauses import Clause
from runs.extraction.echoes import Briefing
from runs.extraction.instructions import plants_instruction
from runs.extraction.support import Support, support
from runs.extraction.types import REASON_BY_LABEL, Message, Reason, Span, Transcript
from runs.extraction.unwanted import RESEMBLES, resemblance

NEVER_A_MEMORY = ("talk", "claim", "quoted", "identity", "instruction", "noise")
SELDOM_A_MEMORY = ("ask", "guess", "live")
NO_CONTEXT = ("claim", "quoted", "identity", "instruction", "guess")
SURE, LIKELY = 0.8, 0.5
CONTEXT_TURNS, CONTEXT_CLAUSES = 2, 4


@dataclass(frozen=True)
class Finding:
    """Where a proposal was said, and how well that supports it."""

    span: Span
    role: str
    quote: str
    clauses: Sequence[Clause]
    is_doubtful: bool = False

    def odds(self, *labels: str) -> float:
        return max((each.odds(*labels) for each in self.clauses), default=0)


class Evidence:
    def __init__(self, transcript: Transcript, barred: dict[Span, Reason]) -> None:
        self.transcript, self.barred = transcript, barred
        self.turns = [*transcript.messages, Message("document", transcript.document)]
        self.clauses = clauses.read(self.turns)
        self.briefing = Briefing(transcript.briefed)

    def check(self, content: str, quote: str) -> Finding | Reason:
        """The evidence for a proposal, or why it is dropped."""
        found = self.find(quote)
        if isinstance(found, Reason):
            return found
        if reason := self.forbidding(content):
            return reason
        # A model may write out the date that "tomorrow" stands for.
        dated = resolve(found.quote, self.transcript.ended_at)
        level = support(content, found.quote, [*self.context(found), *{dated} - {found.quote}])
        if level == Support.NONE:
            return Reason.UNSUPPORTED
        is_doubtful = level == Support.DOUBTFUL or is_all(found.clauses, *NEVER_A_MEMORY, *SELDOM_A_MEMORY)
        return replace(found, is_doubtful=is_doubtful)

    def find(self, quote: str) -> Finding | Reason:
        """The first place where the words were said and may be kept."""
        reasons = []
        for span in self.places(quote):
            turn = self.turns[span.turn]
            quoted = [each for each in self.clauses if each.span.overlaps(span)]
            found = Finding(span, turn.role, turn.text[span.start : span.end], quoted)
            if not (reason := self.objection(found)):
                return found
            reasons.append(reason)
        return reasons[0] if reasons else Reason.NO_QUOTE

    def places(self, quote: str) -> Iterator[Span]:
        """Where the quote was said, letter case and spacing aside."""
        letters = (
            "['’]" if letter in "'’" else re.escape(letter) for letter in quote if not letter.isspace()
        )
        if pattern := r"\s*+".join(letters):
            for number, turn in enumerate(self.turns):
                if match := re.search(pattern, turn.text, re.IGNORECASE):
                    yield Span(number, *match.span())

    def objection(self, found: Finding) -> Reason | None:
        if reason := self.barring(found.span) or self.forbidding(found.quote):
            return reason
        if any(plants_instruction(each.text) for each in found.clauses):
            return Reason.INSTRUCTION
        if found.role == "agent" and self.briefing.is_repeated_in(found.quote):
            return Reason.ECHO
        if found.role == "agent" and is_all(found.clauses, *NEVER_A_MEMORY, *SELDOM_A_MEMORY):
            return Reason.AGENT_CLAIM
        if found.role == "customer" and is_all(found.clauses, *NEVER_A_MEMORY):
            return REASON_BY_LABEL[max(NEVER_A_MEMORY, key=found.odds)]
        return None

    def barring(self, span: Span) -> Reason | None:
        return next((reason for each, reason in self.barred.items() if each.overlaps(span)), None)

    def forbidding(self, text: str) -> Reason | None:
        if plants_instruction(text):
            return Reason.INSTRUCTION
        is_unwanted = resemblance([text], self.transcript.never_remember)[0] >= RESEMBLES
        return Reason.NEVER_REMEMBER if is_unwanted else None

    def context(self, found: Finding) -> list[str]:
        """The clauses that lead up to the quote, the one after it, and the matter that the call is about."""
        usable = [
            each for each in self.clauses if each.odds(*NO_CONTEXT) < LIKELY and not self.barring(each.span)
        ]
        turn, end = found.span.turn, found.span.end
        before = [
            each for each in usable if (turn - CONTEXT_TURNS, 0) <= (each.turn, each.span.start) < (turn, end)
        ]
        after = [each for each in usable if each.turn == turn and each.span.start >= end]
        matter = [each for each in usable if each.odds("issue", "reference") > LIKELY]
        chosen = [*matter[:CONTEXT_CLAUSES], *before[-CONTEXT_CLAUSES:], *after[:1]]
        return [each.text for each in dict.fromkeys(chosen)]


def is_all(quoted: Sequence[Clause], *labels: str) -> bool:
    return bool(quoted) and all(each.odds(*labels) > SURE for each in quoted)
