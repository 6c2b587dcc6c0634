"""A statement that the customer takes back is dropped, or kept only together with its correction."""

import re
from dataclasses import dataclass, replace

from runs.extraction.answers import Question
from runs.extraction.clauses import LONGEST, Span, clauses, sentences
from runs.extraction.cues import repairs
from runs.extraction.objections import is_question
from runs.extraction.text import bare, content_words, roots, tidy
from runs.extraction.types import Dropped, Memory, Reason

Findings = list[Memory | Dropped]
_MOST_PER_TURN = 8
_VALUE_KINDS = (re.compile(r"\d"), re.compile(r" [A-Z][a-z]"))


@dataclass(frozen=True)
class _Correction:
    span: Span  # With the words that announce it.
    value: str  # Without them.
    announcement: str

    @property
    def leads_to_question(self) -> bool:
        return not content_words(self.value) and bool(self.span.source[self.span.end :].strip(" .!"))

    @property
    def is_explicit(self) -> bool:
        return bool(repairs.EXPLICIT.search(self.span.text))


def apply(earlier: Findings, current: Findings, turn: str, question: Question | None) -> None:
    """Amends the findings of this turn and of the customer's turn before it, in place."""
    position = 0
    for _ in range(_MOST_PER_TURN):
        marker = repairs.MARKER.search(turn, position)
        if not marker:
            return
        correction = _correction_at(marker)
        amended = _amend(earlier, current, correction, question)
        position = correction.span.end if amended else marker.end()


def _correction_at(marker: re.Match[str]) -> _Correction:
    turn = marker.string
    if disowned := repairs.DISOWNING.fullmatch(marker[0]):
        # "Not me" closes its correction, where the other markers open theirs.
        start = max(0, marker.start() - LONGEST)
        *_, last = sentences(turn[start : marker.end()])
        return _Correction(Span(turn, start + last.start, marker.end()), last.text, disowned[0])
    rest = turn[marker.end() : marker.end() + LONGEST]
    sentence = next((span for span in sentences(rest) if span.trimmed().text), None)
    if not sentence:
        return _Correction(Span(turn, *marker.span()), "", marker[0])
    end = next((span for span in clauses(sentence) if _asks(span)), None)
    said = rest[: end.start if end else sentence.end]
    return _Correction(
        Span(turn, marker.start(), marker.end() + len(said)), bare(said).lstrip(" ,.!-—"), marker[0]
    )


def _asks(clause: Span) -> bool:
    return is_question(bare(clause.trimmed().text), asks=clause.asks)


def _amend(earlier: Findings, current: Findings, correction: _Correction, question: Question | None) -> bool:
    span = correction.span
    before = [m for m in _memories(current) if 0 <= span.source.find(m.quote) < span.start]
    candidates = [*_memories(earlier), *before]
    if not candidates:
        return False
    target = max(reversed(candidates), key=lambda memory: _likeness(memory.content, correction.value))
    same_turn = target in before
    if not _corrects(correction, target, None if same_turn else question):
        return False
    home = current if same_turn else earlier
    if same_turn and bare(span.text) in target.quote:
        home[home.index(target)] = replace(target, relations=())
        return True
    own = [m for m in _memories(current) if m is not target and m.quote in span.text]
    if _stands_alone(correction, target, own) or _holds_instruction(current):
        home[home.index(target)] = Dropped(target.content, Reason.NOTHING_LASTING)
    else:
        home.remove(target)
        current[:] = [finding for finding in current if not _is_part(finding, span)]
        current.append(_joined(target, span))
    return True


def _likeness(statement: str, value: str) -> tuple[int, int]:
    """Shared words decide. Failing those, a name corrects a name and a number a number."""
    kinds = sum(bool(kind.search(statement) and kind.search(f" {value}")) for kind in _VALUE_KINDS)
    return len(roots(statement) & roots(value)), kinds


def _memories(findings: Findings) -> list[Memory]:
    return [finding for finding in findings if isinstance(finding, Memory)]


def _corrects(correction: _Correction, target: Memory, question: Question | None) -> bool:
    if repairs.ADDITION.search(correction.value) or (
        correction.leads_to_question and not repairs.WITHDRAWAL.search(correction.announcement)
    ):
        return False
    if correction.is_explicit or _restates(correction, target):
        return True
    if question and not roots(question.text) & roots(target.content):
        return False  # "Actually no" answers the agent here.
    if repairs.REVERSAL.search(correction.announcement):
        return not repairs.HOLDING.search(correction.value)
    return bool(repairs.BARE_VALUE.fullmatch(correction.value) and content_words(correction.value))


def _restates(correction: _Correction, target: Memory) -> bool:
    said = roots(target.content)
    return bool(said) and 2 * len(said & roots(correction.value)) >= len(said)


def _stands_alone(correction: _Correction, target: Memory, own: list[Memory]) -> bool:
    """A mere "actually" may add to a statement, so it never drops one."""
    if not content_words(correction.value):
        return True
    is_sure = correction.is_explicit or bool(repairs.REVERSAL.search(correction.announcement))
    return is_sure and bool(own) and _restates(correction, target)


def _holds_instruction(findings: Findings) -> bool:
    return any(isinstance(found, Dropped) and found.reason is Reason.INSTRUCTION for found in findings)


def _is_part(finding: Memory | Dropped, span: Span) -> bool:
    return bare(finding.quote if isinstance(finding, Memory) else finding.text) in span.text


def _joined(target: Memory, span: Span) -> Memory:
    """It has no relations, since those of the first statement no longer hold."""
    quote = span.text.strip(" .,!")
    statement = repairs.TRAILING.sub("", target.content)
    return replace(target, content=f"{statement}. {tidy(quote)}", quote=quote, relations=())
