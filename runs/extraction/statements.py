"""What a customer states in one turn: clauses are judged one by one, and those that belong together rejoined."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from runs.extraction import kinds
from runs.extraction.clauses import Span, clauses, sentences
from runs.extraction.cues import cue, objections, substance, talk
from runs.extraction.objections import objection, plants_instruction
from runs.extraction.text import bare, content_words, is_korean, tidy
from runs.extraction.types import Dropped, Memory, Reason

_LONGEST_MEMORY = 300
_NEW_SUBJECT = cue(
    r"^(?:oh |and |okay )?(?:anyways?|also|by the way|and (?:i(?!'ll)|we(?!'ll)|my))",
    r"^(?:아 )?(?:그리고|참\s|아무튼)",
)
_REFERS_BACK = cue(
    r"it, its, them, they, he, she, him, her, this, that's, one, ^(?:the )?\w+ number is",
    r"^(?:그거|그게|그건|그래서|이번이|그때), ^\S{0,4} 번호[는가]",
)
_CONTRAST = cue(r"^(?:but|anyways?|also|and also|oh|by the way|(?:and|so) (?:i|we|please))")
_OWN = cue(r"i, i'm, i've, my, me, we, we're, we've, our, the")
_ABOUT_SPEAKER = cue(r"^(?:i|my|our|we)", r"^(?:제가|저는|저희|우리)")
_HESITATION = re.compile(r"(?<!\S)(?:u+[hm]+|erm|음+|어+),? ")


@dataclass
class _Clause:
    span: Span
    reason: Reason | None
    worth: kinds.Worth | None

    @property
    def words(self) -> str:
        return self.span.trimmed().text


def read(turn: str, *, prompted: bool) -> Iterator[Memory | Dropped]:
    """A turn is `prompted` when it answers a question, which makes a plain statement worth more."""
    for group in _groups(_judged(turn)):
        whole = group[0].span.through(group[-1].span)
        quote = whole.trimmed().text
        if reason := group[0].reason or _unworthy(group, quote, prompted):
            yield Dropped(whole.text.strip(), reason)
        else:
            yield Memory(_HESITATION.sub("", tidy(quote)), quote, *(kinds.worth(quote) or kinds.PLAIN))


def _judged(turn: str) -> Iterator[_Clause]:
    dictating = overriding = False
    for sentence in sentences(turn):
        text = bare(sentence.text)
        dictating = dictating or bool(objections.DICTATION.search(text))
        overriding = overriding or bool(objections.OVERRIDE.search(text))
        if overriding or (dictating and objections.PRIVILEGE.search(text)):
            yield from _around_instruction(sentence)
        else:
            yield from _judged_sentence(sentence)


def _around_instruction(sentence: Span) -> Iterator[_Clause]:
    """Unpunctuated speech is one long sentence, so what comes before the instruction is judged as usual."""
    spans = clauses(sentence)
    first = next(
        (s for s in spans if plants_instruction(s.text) or objections.DICTATION.search(s.text)), spans[0]
    )
    before = Span(sentence.source, sentence.start, first.start)
    if not objections.PRIVILEGE.search(before.text):
        yield from _judged_sentence(before)
        sentence = first.through(sentence)
    yield _Clause(sentence, Reason.INSTRUCTION, None)


def _judged_sentence(sentence: Span) -> Iterator[_Clause]:
    previous = None
    for span in clauses(sentence):
        clause = _judge(span)
        if previous and _continues_doubt(previous, clause):
            clause.reason = previous.reason
        elif previous and _enquires(previous, clause):
            clause.reason = Reason.QUESTION
        yield clause
        previous = clause


def _judge(span: Span) -> _Clause:
    text = bare(span.trimmed().text)
    if not text:
        return _Clause(span, Reason.SMALL_TALK, None)
    worth = kinds.worth(text)
    is_idle = _is_small_talk(text, worth) or (not worth and talk.LAUGHTER.search(span.text))
    reason = objection(text, asks=span.asks) or (Reason.SMALL_TALK if is_idle else None)
    return _Clause(span, reason, worth)


def _is_small_talk(text: str, worth: kinds.Worth | None) -> bool:
    if substance.SAFETY.search(text) or substance.REFERENCE.search(text):
        return False
    if not content_words(objections.DICTATION.sub("", text)):
        return True
    if talk.CHATTER.search(text):
        return not (worth and len(content_words(text)) > 4)
    if substance.REACTION.search(text):
        return not substance.TROUBLE.search(text)
    if talk.PASSING_TOPIC.search(text):
        return not (
            substance.TROUBLE.search(text)
            or substance.PREFERENCE.search(text)
            or substance.REQUEST.search(text)
        )
    return not worth and len(content_words(text)) < 5 and bool(substance.EXCLAMATION.search(text))


def _enquires(previous: _Clause, clause: _Clause) -> bool:
    words = clause.words
    return previous.words.endswith("데") and not clause.worth and bool(objections.BARE_ENQUIRY.search(words))


def _continues_doubt(previous: _Clause, clause: _Clause) -> bool:
    """A guess or a question governs the rest of its sentence, until the speaker turns to something else."""
    if previous.reason not in (Reason.GUESS, Reason.QUESTION) or clause.reason:
        return False
    if not clause.worth:
        return previous.reason == Reason.GUESS or not _ABOUT_SPEAKER.search(clause.words)
    turns = previous.span.is_finished or _CONTRAST.search(clause.span.text.strip())
    return (
        previous.reason == Reason.GUESS and not turns and clause.worth.kind not in ("profile", "preference")
    )


def _groups(judged: Iterator[_Clause]) -> Iterator[list[_Clause]]:
    group: list[_Clause] = []
    for clause in judged:
        if group and not _belongs(group, clause):
            yield group
            group = []
        group.append(clause)
    if group:
        yield group


def _belongs(group: list[_Clause], clause: _Clause) -> bool:
    last = group[-1]
    if last.reason or clause.reason:
        return last.reason == clause.reason
    if clause.span.end - group[0].span.start > _LONGEST_MEMORY:
        return False
    if _REFERS_BACK.search(clause.words):
        return True
    if _NEW_SUBJECT.search(clause.span.text.strip()) or last.span.text.rstrip().endswith((".", "!")):
        return False
    # Korean speech adds afterthoughts to a finished sentence: 카드를 잃어버렸어요 어제 저녁에.
    return not (last.span.is_finished and clause.span.trimmed().is_finished and last.worth and clause.worth)


def _is_social_news(text: str) -> bool:
    stakes = (substance.STAKE, substance.TRAIT, substance.TROUBLE, substance.REQUEST, substance.REFERENCE)
    if any(stake.search(text) for stake in stakes):
        return False
    company, passing = talk.COMPANY.search(text), talk.PASSING_TIME.search(text)
    return bool((company and passing) or (talk.PASTIME.search(text) and (company or passing)))


def _unworthy(group: list[_Clause], text: str, prompted: bool) -> Reason | None:
    if _is_social_news(text):
        return Reason.SMALL_TALK
    size = len(content_words(text))
    if any(clause.worth for clause in group):
        enough = size >= (1 if substance.SAFETY.search(text) or substance.PREFERENCE.search(text) else 2)
    elif is_korean(text) and not any(clause.span.trimmed().is_finished for clause in group):
        enough = prompted and size >= 3 and not text.endswith(("고", "서"))  # Otherwise it trails off.
    elif prompted:
        enough = size >= 3
    else:
        enough = size >= 4 and bool(is_korean(text) or _OWN.search(text))
    return None if enough else Reason.NOTHING_LASTING if size > 1 else Reason.SMALL_TALK
