"""One pass over a text that finds the numbers and addresses typed in it."""

import re
from collections.abc import Iterator

from spaces.masking import cues, shapes
from spaces.masking.cues import Cue
from spaces.masking.languages import in_any
from spaces.masking.placeholders import Secret, Span
from spaces.masking.tokens import TOKEN

FEWEST_DIGITS = 5
MOST_CHARACTERS = 80
JUDGES = {"number": shapes.of_number, "code": shapes.of_code, "iban": shapes.of_iban}
AND = re.compile(rf'[ ,/"]{{0,4}}{in_any(lambda language: language.conjunction)}?[ "]{{0,2}}')


def secrets(text: str, asked: Cue | None) -> Iterator[Span]:
    """A cue is spent on the next long number, or list of them. `asked` is one that came before the text.

    A placeholder spends a cue as its number did, so that masking twice finds nothing new.
    """
    spent, listed = 0, asked
    for token in TOKEN.finditer(text):
        start, end = token.span()
        if token.lastgroup == "placeholder":
            cue: Cue | None = Cue(Secret(token[0]))
        elif token.lastgroup == "email":
            cue = Cue(Secret.EMAIL)
            yield start, end, Secret.EMAIL
        elif token.lastgroup in JUDGES and _is_candidate(token[0]):
            lead = text[spent:start]
            inherits = AND.fullmatch(lead) if spent else len(lead) <= cues.REACH
            cue = cues.before(lead)
            if not (cue and cue.is_adjacent):
                cue = cues.after(text, end) or cue or (listed if inherits else None)
            if secret := JUDGES[token.lastgroup](token[0], cue):
                cue = Cue(secret)
                yield start, end, secret
        else:
            continue
        spent, listed = end, cue


def open_cue(text: str) -> Cue | None:
    """The cue that a text leaves unspent, as a question does."""
    cue = cues.before(text[_last_spent(text) :], reach=cues.TURN_REACH)
    return cue and Cue(cue.secret)


def spends_cue(text: str) -> bool:
    return _last_spent(text) > 0


def _last_spent(text: str) -> int:
    ends = (
        token.end()
        for token in TOKEN.finditer(text)
        if token.lastgroup in ("placeholder", "email")
        or (token.lastgroup in JUDGES and _is_candidate(token[0]))
    )
    return max(ends, default=0)


def _is_candidate(token: str) -> bool:
    return len(token) <= MOST_CHARACTERS and len(shapes.digits_of(token)) >= FEWEST_DIGITS
