"""Masks turns that arrive after earlier ones were masked and stored, as far as can be done without their secrets."""

import re
from collections.abc import Callable, Sequence

from spaces.masking.conversation import mask_turns
from spaces.masking.placeholders import PLACEHOLDER, Secret

LOOKS_BACK = 12
WORD = re.compile(r"\S*[^\s.,!?;:\"'”’)]")
SHORTEST, MOST_WORDS = 4, 200
# In place of a masked number, one that is too short to be whole, so that any further groups are seen to continue it.
NUMBERS = (Secret.CARD, Secret.ACCOUNT, Secret.NATIONAL_ID, Secret.PHONE, Secret.LICENCE, Secret.PASSPORT)
LAST_NUMBER = re.compile(f"(?:{'|'.join(map(re.escape, NUMBERS))})(?=\\W*$|[가-힣]{{1,4}}\\W*$)")
STAND_IN = "4096"


def mask_appended(
    stored: Sequence[str],
    new: Sequence[str],
    roles: Sequence[str],
    known: dict[str, str],
    keyed: Callable[[str], str],
) -> list[str]:
    """All the turns, of which the last few stored ones may now be masked too.

    `known` maps `keyed` hashes of masked words to their placeholders, so that a secret read back is masked. It grows.
    """
    kept, recent = list(stored[:-LOOKS_BACK]), stored[-LOOKS_BACK:]
    heard = [*(LAST_NUMBER.sub(STAND_IN, text) for text in recent), *new]
    masked = mask_turns(heard, roles[len(kept) :])
    for raw, text in zip(new, masked[len(recent) :], strict=True):
        learn(raw, text, known, keyed)
    again = [
        old if STAND_IN in text and STAND_IN not in old else text
        for old, text in zip(recent, masked, strict=False)
    ]

    def hidden(word: re.Match[str]) -> str:
        return known.get(keyed(word[0].casefold()), word[0]) if len(word[0]) >= SHORTEST else word[0]

    return kept + again + [WORD.sub(hidden, text) if known else text for text in masked[len(recent) :]]


def learn(raw: str, masked: str, known: dict[str, str], keyed: Callable[[str], str]) -> None:
    """A word with no digit is learnt only if it was the whole secret, or "four" would be masked from then on."""
    if placeholder := PLACEHOLDER.search(masked):
        gone = {word.casefold() for word in WORD.findall(raw) if word not in masked and len(word) >= SHORTEST}
        for word in gone:
            if len(known) < MOST_WORDS and (len(gone) == 1 or any(map(str.isdigit, word))):
                known[keyed(word)] = placeholder[0]
