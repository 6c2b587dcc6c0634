"""What the words around a number say that it is."""

import re
from dataclasses import dataclass

from spaces.masking.languages import LANGUAGES, in_any
from spaces.masking.placeholders import Secret

REACH = 80  # Characters before a number in which a cue counts.
TURN_REACH = 240
MEANINGS = [meaning for language in LANGUAGES for meaning in language.cues]
CUE = re.compile("|".join(f"({words})" for language in LANGUAGES for words in language.cues.values()))
LABELLED = [secret for language in LANGUAGES for secret in language.labels]
LABEL = re.compile(
    "|".join(f"({words})" for language in LANGUAGES for words in language.labels.values()), re.IGNORECASE
)
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
LINK = re.compile(rf"\W{{0,4}}{in_any(lambda language: language.cue_link)}?\W{{0,4}}")


@dataclass(frozen=True)
class Cue:
    secret: Secret | None  # None announces a number that is to be kept.
    is_adjacent: bool = False


def before(words: str, reach: int = REACH) -> Cue | None:
    """The last cue in the words that lead up to a number."""
    words = HUMP.sub(" ", words[-reach:]).lower()
    if not (matches := list(CUE.finditer(words))):
        return None
    last = matches[-1]
    return Cue(MEANINGS[(last.lastindex or 0) - 1], bool(LINK.fullmatch(words, last.end())))


def after(text: str, place: int) -> Cue | None:
    label = LABEL.match(text, place)
    return Cue(LABELLED[(label.lastindex or 0) - 1]) if label else None
