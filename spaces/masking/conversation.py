"""Masks a conversation as a whole: what is said in words, then what is typed, then every repeat of either."""

import re
from collections.abc import Sequence

from spaces.masking import addresses, credentials, dictation, finding, hints, questions, talk
from spaces.masking.cues import Cue
from spaces.masking.placeholders import Secret, Span
from spaces.masking.reading import Reading
from spaces.masking.repeats import Known
from spaces.masking.replacing import replace

TYPED = re.compile(r"[\d@＠]")
# A placeholder can end a run of digits and so lay bare another secret.
PASSES = 4


def mask(text: str) -> str:
    return mask_turns([text])[0] if _is_suspect(text) else text


def mask_turns(texts: Sequence[str], roles: Sequence[str] | None = None) -> list[str]:
    """Mask a conversation, in which one turn may say what the words of a later one are.

    With `roles`, a plain word is taken for a password only where the agent asks and the customer answers.
    """
    known = Known()
    masked = _mask_typed(_mask_said(texts, roles or [""] * len(texts), known), known)
    return [_mask_repeats(text, known) for text in masked] if known else masked


def _is_suspect(text: str) -> bool:
    lower = text.lower()
    return bool(
        TYPED.search(text)
        or hints.of_numbers(lower)
        or (hints.of_words(lower) and (questions.NAME.search(lower) or addresses.DOMAIN.search(lower)))
        or (hints.of_keys(lower) and credentials.KEY.search(text))
    )


def _mask_said(texts: Sequence[str], roles: Sequence[str], known: Known) -> list[str]:
    readings = [Reading(text) for text in texts]
    lower = [reading.lower for reading in readings]
    named = [list(questions.names(text)) if hints.of_words(text) else [] for text in lower]
    spans = [list(credentials.by_shape(reading.text)) for reading in readings]
    for turn, span in addresses.secrets(lower):
        spans[turn].append(span)
    following = questions.Questions()
    asked = []
    for found, text, names, role in zip(spans, lower, named, roles, strict=True):
        asked.append(question := following.put_to(role))
        given = list(credentials.stated(text, names))
        if question and not (given or found):
            given = list(credentials.answered(text, question))
        following.hear(text, role, names, max((end for _start, end, _secret in given), default=0))
        found += given
    for turn, span in dictation.secrets(lower, named, asked):
        spans[turn].append(span)
    return [_hide(*each, known) for each in zip(texts, readings, spans, strict=True)]


def _mask_typed(texts: Sequence[str], known: Known) -> list[str]:
    masked: list[str] = []
    asked, waited = None, 0
    for text in texts:
        masked.append(_mask_typed_turn(text, asked, known))
        if len(masked) == len(texts):
            break
        waited += 1
        reading = Reading(masked[-1]).text
        if cue := finding.open_cue(reading):
            asked, waited = cue, 0
        elif reading.rstrip(" .,").endswith(Secret.CARD):  # Callers read a card out in halves.
            asked, waited = Cue(Secret.CARD), 0
        elif waited >= talk.TURNS_TO_ANSWER or finding.spends_cue(reading):
            asked = None
    return masked


def _mask_typed_turn(text: str, asked: Cue | None, known: Known) -> str:
    for _ in range(PASSES):
        if not TYPED.search(text):
            break
        reading = Reading(text)
        if not (spans := list(finding.secrets(reading.text, asked))):
            break
        text = _hide(text, reading, spans, known)
    return text


def _mask_repeats(text: str, known: Known) -> str:
    reading = Reading(text)
    spans = list(known.repeats(reading.lower))
    return replace(text, reading, spans) if spans else text


def _hide(text: str, reading: Reading, spans: list[Span], known: Known) -> str:
    for start, end, secret in spans:
        known.add(reading.lower[start:end], secret)
    return replace(text, reading, spans) if spans else text
