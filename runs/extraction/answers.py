"""Memories that need both sides of an exchange: a yes, a short answer, a step that worked."""

import re
from dataclasses import dataclass

from runs.extraction import kinds, rephrasing
from runs.extraction.clauses import LONGEST, Span, clauses, sentences
from runs.extraction.cues import cue, objections, substance, talk
from runs.extraction.objections import objection, only_hands_over
from runs.extraction.text import bare, content_words, is_korean, tidy
from runs.extraction.types import Memory

_YES_NO = cue(
    r"""
    (?:do|did|would|will|are|were|have|can|could) you, (?:shall|should|can|may) (?:i|we), (?<!that )(?<!it )is (?:that|this|it|there|your)
    (?:does|would|will) (?:that|your|the|it), (?:does|would|will|is)(?= ~(?:work|suit|okay|ok|good|alright)\b), you(?: still)? (?:want(?:ed)?|prefer), you'd (?:like|rather), you'll need, want me to
    (?:i|we|(?:the|an?|our) \w+|someone) can (?=~(?:\w+day|tomorrow|at \d))\w+
    (?:(?<=and )|(?<=so )|^)you(?:'re| are)? still
    ^(?:is|are|does|was|has), (?:right|correct|isn't it)$
    """,
    r"까요$, 나요$, 가요$, 죠$, 니까$, 시겠어요$, 실래요$, (?:맞으|있으|없으|괜찮으|[이되]|원하|계)세요$, 시고요$, 거세요$",
)
_OPEN = cue(
    r"(?:what|which|when|where|who|how)(?:'s|(?: \w+){0,3} (?:is|are|was|do|does|did|would|should|can|will|works?|suits?))",
    r"언제, 어디, 어느, 어떤, 어떻게, 어떠한, 무슨, 몇, 무엇, 누구, 얼마",
)
_CHOICE = cue("or", r"아니면, 중에")
_ROUTINE = cue(
    r"""
    (?:anything|something) else, (?:can|may) i (?:help|assist|do for), how are you, how's your, on hold, hold (?:on|the line|for), a (?:moment|minute|second)
    hear me, (?:still|you) there, speaking (?:to|with), good time, survey, recorded, verify, date of birth, make sense, did you know, have you heard
    what(?:'s| is| seems to be) (?:happening|going on|up|wrong|the (?:trouble|problem|issue|matter))
    (?:can|could|may) (?:i|you) (?:have|get|take|ask|check|look|give|tell|read|spell|confirm)\b(?! that)
    """,
    r"""
    (?:더|다른|또) (?:궁금|문의|필요|도와|요청), 도와 드릴, 무슨 일, 기다려, 잠시, 들리, 본인, 생년월일, 통화 (?:가능|괜찮), 설문, 녹음, 아세요, 알고 계, 확인해 (?:드|봐|볼)
    """,
)
_ASKS_IF_FIXED = cue(
    r"(?:did|does|has) (?:that|it) (?:work|help|fix)\w*(?: it| now)?$, working now",
    r"(?:이제|지금은)~(?:되|나오), 해결",
)
_FULL_CLAUSE = cue(
    r"^(?:i|i'm|i've|i'll|we|we're|we've|my|our|no|not|none|nothing), ^the \w+(?:'s| is| are)",
    r"없, 몰라, 아니, 아직",
)
_CONDITION = cue(r"if(?! possible| you c), unless, only, when")
_LONGEST_SHORT_ANSWER = 6


@dataclass(frozen=True)
class Question:
    text: str
    is_open: bool  # It wants a value, not a yes.

    @property
    def is_routine(self) -> bool:
        return bool(_ROUTINE.search(self.text) or objections.SECRET.search(self.text))


def question_in(turn: str) -> Question | None:
    """The question that an agent's turn ends with."""
    spans = list(sentences(turn[-LONGEST:]))
    if not spans:
        return None
    text = _asking_part(spans[-1])
    if not text:
        return None
    is_open = bool(_OPEN.search(text) or _CHOICE.search(text))
    if not is_open and _says_little(text) and not _ASKS_IF_FIXED.search(text):
        text = _read_back(spans, text)
    return Question(text, is_open)


def _says_little(text: str) -> bool:
    """One word is enough when it names a diet, a condition or the like."""
    return len(content_words(text)) < 2 and not substance.TRAIT.search(text)


def _asking_part(sentence: Span) -> str:
    if is_korean(sentence.text):
        spans = clauses(sentence)
        start = max((span.end for span in spans[:-1] if span.is_finished), default=sentence.start)
        text = bare(Span(sentence.source, start, sentence.end).trimmed().text)
        polite = text.endswith(("세요", "어요")) and _OPEN.search(text)
        return text if sentence.asks or polite or _YES_NO.search(text) else ""
    text = bare(sentence.trimmed().text)
    starts = [found.start() for pattern in (_OPEN, _YES_NO) if (found := pattern.search(text))]
    if not starts:
        return text if sentence.asks else ""
    return text[min(starts) :]


def _read_back(spans: list[Span], tag: str) -> str:
    """A bare "is that right" asks about whatever came just before it."""
    for span in reversed(spans[-2:]):
        text = bare(bare(span.trimmed().text).removesuffix(tag))
        if content_words(text):
            return text
    return tag


def assent(turn: str) -> str:
    """The words with which a turn agrees, if it does."""
    opening = next(sentences(turn[:LONGEST]), None)
    yes = opening and talk.YES.search(opening.text)
    if not opening or not yes or not _leads_to_yes(opening.text[: yes.start()], opening.text[yes.end() :]):
        return ""
    if talk.NO.search(turn[: yes.end() + 24]) or objections.GUESS.search(turn[: yes.end() + 24]):
        return ""
    return yes[0] if content_words(opening.text[yes.end() :]) else opening.text.strip()


def _leads_to_yes(before: str, after: str) -> bool:
    """A yes opens its sentence, or closes a very short one: "if possible, yes"."""
    closes = before.rstrip().endswith(",") and not bare(after) and not _CONDITION.search(before)
    return len(content_words(before)) <= (2 if closes else 0)


def answer(question: Question, turn: str) -> Memory | None:
    if question.is_routine or _ASKS_IF_FIXED.search(question.text):
        return None
    return _short_answer(question.text, turn) if question.is_open else _confirmation(question.text, turn)


def _confirmation(question: str, turn: str) -> Memory | None:
    quote = assent(turn)
    if not quote or _says_little(question) or only_hands_over(question):
        return None
    return _memory(rephrasing.confirmed(question), quote)


def _short_answer(question: str, turn: str) -> Memory | None:
    opening = next((span for span in sentences(turn[:LONGEST]) if span.trimmed().text), None)
    if not opening:
        return None
    reply = next((span for span in clauses(opening) if span.trimmed().text), opening)
    quote = reply.trimmed().text
    if not content_words(quote) or len(quote.split()) > _LONGEST_SHORT_ANSWER or _FULL_CLAUSE.search(quote):
        return None
    if objection(quote, asks=reply.asks) or talk.CHATTER.search(quote):
        return None
    return _memory(rephrasing.answered(question, tidy(quote)), quote)


def _memory(content: str, quote: str) -> Memory:
    return Memory(content, quote, *(kinds.worth(content) or kinds.PLAIN))


def steps_in(turn: str) -> str:
    """What an agent's turn tells the customer to do."""
    texts = (bare(sentence.trimmed().text) for sentence in sentences(turn[:LONGEST]))
    steps = [text for text in texts if talk.STEP.search(text) and not re.match(r"(?i)(?:i|we)\b", text)]
    return "; ".join(rephrasing.as_step(step) for step in steps)


def procedure(steps: str, question: Question | None, turn: str) -> Memory | None:
    quote = success(question, turn)
    return Memory(rephrasing.worked(steps), quote, *kinds.PROCEDURE) if quote else None


def success(question: Question | None, turn: str) -> str:
    """The words with which a turn says that something worked, if it does."""
    for sentence in sentences(turn[:LONGEST]):
        for clause in clauses(sentence):
            text = clause.trimmed().text
            if (
                talk.WORKED.search(text)
                and not talk.NEGATION.search(text)
                and not objection(text, asks=clause.asks)
            ):
                return text
    return assent(turn) if question and _ASKS_IF_FIXED.search(question.text) else ""
