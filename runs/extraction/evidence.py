"""A language model only proposes. What it proposes is kept if the transcript bears it out."""

import re
from collections.abc import Iterator, Sequence

from runs.extraction.clauses import Clause
from runs.extraction.instructions import plants_instruction
from runs.extraction.types import REASON_BY_LABEL, Reason, Span, Transcript

NEVER_A_MEMORY = ("talk", "ask", "guess", "live", "claim", "quoted", "instruction", "noise")
SURE = 0.8


class Evidence:
    def __init__(self, transcript: Transcript, clauses: Sequence[Clause]) -> None:
        self.texts = [*(message.text for message in transcript.messages), transcript.document]
        self.clauses = clauses

    def places(self, quote: str) -> Iterator[Span]:
        """Where the quote was said, letter case and spacing aside."""
        letters = (
            "['’]" if letter in "'’" else re.escape(letter) for letter in quote if not letter.isspace()
        )
        if pattern := r"\s*+".join(letters):
            for turn, text in enumerate(self.texts):
                if match := re.search(pattern, text, re.IGNORECASE):
                    yield Span(turn, *match.span())

    def check(self, content: str, quote: str) -> str | Reason:
        """The quote as it was said, or why the proposal is dropped."""
        reasons = []
        for span in self.places(quote):
            if not (reason := self.objection(span)):
                return (
                    Reason.INSTRUCTION
                    if plants_instruction(content)
                    else self.texts[span.turn][span.start : span.end]
                )
            reasons.append(reason)
        return reasons[0] if reasons else Reason.NO_QUOTE

    def objection(self, span: Span) -> Reason | None:
        quoted = [
            each
            for each in self.clauses
            if each.turn == span.turn and each.span.start < span.end and span.start < each.span.end
        ]
        if any(plants_instruction(each.text) for each in quoted):
            return Reason.INSTRUCTION
        if quoted and all(each.odds(*NEVER_A_MEMORY) > SURE for each in quoted):
            return REASON_BY_LABEL[max(NEVER_A_MEMORY, key=quoted[0].odds)]
        return None
