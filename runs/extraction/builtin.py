"""The extractor that needs no language model."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from runs.extraction import answers, checks, corrections, dates, documents, records, relations, statements
from runs.extraction.clauses import sentences
from runs.extraction.objections import objection
from runs.extraction.text import Briefing
from runs.extraction.types import Dropped, Extraction, Memory, Reason, Transcript

_STEP_TURNS = 3  # How many of the customer's turns may pass between a step and "that worked".


def extract(transcript: Transcript) -> Extraction:
    candidates: dict[str, Memory] = {}
    dropped = []
    for finding in _findings(transcript):
        if isinstance(finding, Memory):
            candidates.setdefault(finding.content.casefold(), finding)
        else:
            dropped.append(finding)
    screened = checks.screen(candidates.values(), transcript)
    dated = [replace(m, content=dates.resolve(m.content, transcript.ended_at)) for m in screened.memories]
    return Extraction(dated, dropped + screened.dropped)


def _findings(transcript: Transcript) -> Iterator[Memory | Dropped]:
    dialogue = _Dialogue(Briefing(transcript.briefed))
    readers: dict[str, Callable[[str], Iterable[Memory | Dropped]]] = {
        "agent": dialogue.agent,
        "customer": dialogue.customer,
        "tool": records.read,
    }
    # Read to the end first, since a customer's turn may amend the findings of their last one.
    turns = [readers[message.role](message.text) for message in transcript.messages]
    for findings in turns:
        yield from findings
    yield from documents.read(transcript.document)


class _Dialogue:
    """Reads the turns in order, holding what the agent last asked and advised."""

    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._question: answers.Question | None = None
        self._steps = ""
        self._turns_since_steps = 0
        self._last_said: corrections.Findings = []

    def agent(self, turn: str) -> list[Dropped]:
        self._question = answers.question_in(turn)
        if steps := answers.steps_in(turn):
            self._steps, self._turns_since_steps = steps, 0
        return [Dropped(turn.strip(), self._why_not_kept(turn))] if turn.strip() else []

    def _why_not_kept(self, turn: str) -> Reason:
        if self._briefing.is_repeated_in(turn):
            return Reason.ECHO
        reasons = {objection(sentence.text) for sentence in sentences(turn)}
        if Reason.LIVE_VALUE in reasons:
            return Reason.LIVE_VALUE
        return Reason.QUESTION if self._question else Reason.AGENT_CLAIM

    def customer(self, turn: str) -> corrections.Findings:
        question, self._question = self._question, None
        findings = list(self._said(turn, question))
        corrections.apply(self._last_said, findings, turn, question)
        self._last_said = findings
        return findings

    def _said(self, turn: str, question: answers.Question | None) -> Iterator[Memory | Dropped]:
        reply = self._procedure(question, turn) or (answers.answer(question, turn) if question else None)
        if reply:
            yield replace(reply, relations=relations.stated_in(reply.content))
        for finding in statements.read(turn, prompted=question is not None):
            if reply and _is_covered(finding, reply):
                continue
            if isinstance(finding, Memory):
                finding = replace(finding, relations=relations.stated_in(finding.content))
            yield finding

    def _procedure(self, question: answers.Question | None, turn: str) -> Memory | None:
        self._turns_since_steps += 1
        if not self._steps or self._turns_since_steps > _STEP_TURNS:
            return None
        if memory := answers.procedure(self._steps, question, turn):
            self._steps = ""
        return memory


def _is_covered(finding: Memory | Dropped, reply: Memory) -> bool:
    text = finding.quote if isinstance(finding, Memory) else finding.text
    return text.strip(" .!,") in reply.quote
