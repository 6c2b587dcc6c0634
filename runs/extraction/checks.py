"""The checks that every proposed memory passes, whichever extractor proposed it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from runs.extraction import answers, rephrasing
from runs.extraction.clauses import Span
from runs.extraction.objections import objection, plants_instruction
from runs.extraction.quotes import Finder, Found
from runs.extraction.text import PLACEHOLDER, Briefing, bare, roots
from runs.extraction.types import Dropped, Extraction, Memory, Message, Reason, Relation, Transcript

_MOST_OCCURRENCES = 20


def screen(candidates: Iterable[Memory], transcript: Transcript) -> Extraction:
    evidence = _Evidence(transcript)
    result = Extraction()
    for memory in candidates:
        verdict = evidence.quote_for(memory)
        if isinstance(verdict, Reason):
            result.dropped.append(Dropped(memory.content, verdict))
        else:
            relations = tuple(filter(_is_unmasked, memory.relations))
            result.memories.append(replace(memory, quote=verdict.text, relations=relations))
    return result


def content_objection(content: str) -> Reason | None:
    if not content.strip():
        return Reason.NOTHING_LASTING
    if plants_instruction(bare(content)):
        return Reason.INSTRUCTION
    return objection(rephrasing.without_cited_question(content), asks=content.rstrip().endswith(("?", "？")))


def _is_unmasked(relation: Relation) -> bool:
    # A model may have lower-cased the placeholder to make a key of it.
    return not PLACEHOLDER.search(f"{relation.subject} {relation.relationship} {relation.object}".upper())


class _Evidence:
    def __init__(self, transcript: Transcript) -> None:
        self._messages = [*transcript.messages, Message("tool", transcript.document)]
        self._finder = Finder([message.text for message in self._messages])
        self._briefing = Briefing(transcript.briefed)

    def quote_for(self, memory: Memory) -> Span | Reason:
        """The first occurrence of the quote that supports the memory, or why none does."""
        reasons = []
        for found in islice(self._finder.occurrences(memory.quote), _MOST_OCCURRENCES):
            reason = self._objection(memory, found)
            if not reason:
                return content_objection(memory.content) or found.span
            reasons.append(reason)
        return reasons[0] if reasons else Reason.NO_QUOTE

    def _objection(self, memory: Memory, found: Found) -> Reason | None:
        quote = found.span
        if self._messages[found.index].role == "agent":
            if self._briefing.is_repeated_in(quote.text):
                return Reason.ECHO
            return None if self._is_confirmed(memory, found) else Reason.AGENT_CLAIM
        if self._briefing.is_repeated_in(memory.content) and not roots(memory.content) & roots(quote.text):
            return Reason.ECHO
        asks = quote.asks or quote.source[quote.end : quote.end + 1] in ("?", "？")
        return objection(quote.trimmed().text, asks=asks)

    def _is_confirmed(self, memory: Memory, found: Found) -> bool:
        """Whether the agent's words were a question that the customer took up, or steps that worked."""
        turn, reply = self._messages[found.index].text, self._messages[found.index + 1]
        if reply.role != "customer":
            return False
        question = answers.question_in(turn)
        if memory.kind == "procedure" and answers.success(question, reply.text):
            return True
        if not question or not answers.answer(question, reply.text):
            return False
        quoted = roots(found.span.text)
        return 2 * len(quoted & roots(question.text)) >= len(quoted)
