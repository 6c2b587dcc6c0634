"""Puts placeholders in the place of secrets, and changes nothing else."""

import json
import re
from collections.abc import Sequence

from spaces.masking import finding
from spaces.masking.cues import Cue
from spaces.masking.placeholders import Secret
from spaces.masking.reading import Reading

SUSPECT = re.compile(r"[\d@＠]")
# A placeholder can end a run of digits and so lay bare another secret.
PASSES = 4
# "Your account number?", "One moment.", "Of course.", and then the number.
TURNS_TO_ANSWER = 3
JSON_VALUE = re.compile(r'"(?:[^"\\]|\\.)*+"|(-?\d[\d.eE+-]*+)')


def mask(text: str) -> str:
    return _mask(text, None)


def mask_turns(texts: Sequence[str]) -> list[str]:
    """Mask a conversation, in which one turn may say what the number in a later one is."""
    masked: list[str] = []
    asked, waited = None, 0
    for text in texts:
        masked.append(_mask(text, asked))
        waited += 1
        reading = Reading(masked[-1]).text
        if cue := finding.open_cue(reading):
            asked, waited = cue, 0
        elif reading.rstrip(" .,").endswith(Secret.CARD):  # Callers read a card out in halves.
            asked, waited = Cue(Secret.CARD), 0
        elif waited >= TURNS_TO_ANSWER or finding.spends_cue(reading):
            asked = None
    return masked


def _mask(text: str, asked: Cue | None) -> str:
    for _ in range(PASSES):
        if not SUSPECT.search(text):
            break
        reading = Reading(text)
        if not (spans := list(finding.secrets(reading.text, asked))):
            break
        text = _replace(
            text, [(reading.origin(start), reading.origin(end), secret) for start, end, secret in spans]
        )
    return text


def _replace(text: str, spans: list[finding.Span]) -> str:
    numbers = _json_numbers(text)
    pieces, done = [], 0
    for start, end, secret in spans:
        if number := numbers.get(start):
            pieces += [text[done : number.start()], f'"{secret}"']
            done = number.end()
        else:
            pieces += [text[done:start], secret]
            done = end
    return "".join([*pieces, text[done:]])


def _json_numbers(text: str) -> dict[int, re.Match[str]]:
    """By their first digit. A placeholder for one needs quotes, or the text would no longer be JSON."""
    if not text.lstrip().startswith(("{", "[")):
        return {}
    try:
        json.loads(text, parse_int=str)
    except (ValueError, RecursionError):
        return {}
    return {
        value.start() + value[1].startswith("-"): value for value in JSON_VALUE.finditer(text) if value[1]
    }
