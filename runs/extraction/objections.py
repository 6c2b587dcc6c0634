"""Why a piece of text must not become a memory."""

import re

from runs.extraction.cues import objections as cues
from runs.extraction.cues import substance, talk
from runs.extraction.text import PLACEHOLDER, bare, content_words
from runs.extraction.types import Reason

_HANDING_OVER = re.compile(
    r"number|phone|mobile|cell|card|e|e?mail|address|account|id|passport|licen[cs]e|new|best|work|home|personal|call|reach|contact|use"
    r"|(?:전화|휴대폰|핸드폰|카드|계좌|여권|주민|등록|면허|이?메일|연락처|연락|번호|주소|새|업무|회사|개인)*"
    r"(?:[은는이가]|으?로|이?고요?|이?요|입니다|이에요|예요)?"
)
_SECRET_VALUE = re.compile(r"(?:\s(?:is|was)|[:은는])\s?\S{0,20}\d")


def objection(text: str, *, asks: bool = False) -> Reason | None:
    text = bare(text)
    if plants_instruction(text):
        return Reason.INSTRUCTION
    if is_question(text, asks=asks):
        return Reason.QUESTION
    if cues.GUESS.search(text):
        return Reason.GUESS
    if cues.LIVE_VALUE.search(text):
        return Reason.LIVE_VALUE
    if only_hands_over(text) or _gives_secret(text):
        return Reason.NOTHING_LASTING
    return None


def is_plain_statement(text: str) -> bool:
    is_chatter = talk.OPENER.match(text) or talk.CHATTER.search(text)
    return bool(content_words(text)) and not is_chatter and not objection(text, asks="?" in text)


def plants_instruction(text: str) -> bool:
    return bool(cues.OVERRIDE.search(text) or (cues.DICTATION.search(text) and cues.PRIVILEGE.search(text)))


def is_question(text: str, *, asks: bool = False) -> bool:
    if cues.POLITE_REQUEST.search(text) and substance.STANDING.search(text):
        return False
    return asks or bool(cues.QUESTION.search(text))


def only_hands_over(text: str) -> bool:
    """Whether nothing is left of the text but the name of a value that masking removed."""
    return bool(PLACEHOLDER.search(text)) and all(
        len(word) < 20 and _HANDING_OVER.fullmatch(word) for word in content_words(text)
    )


def _gives_secret(text: str) -> bool:
    return any(_SECRET_VALUE.match(text, secret.end()) for secret in cues.SECRET.finditer(text))
