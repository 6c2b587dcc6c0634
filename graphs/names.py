"""How ids, aliases and names are compared."""

import re
import unicodedata
from difflib import SequenceMatcher

LEGAL_FORMS_AND_TITLES = re.compile(
    r"\b(?:inc|ltd|llc|co|corp|corporation|company|gmbh|plc|the|mr|mrs|ms|dr)\b|주식회사|유한회사|\(주\)|(?:고객님|님|씨)$"
)
TYPO_FROM_LETTERS = 6
TYPO_RATIO = 0.9


def fold(text: str) -> str:
    """Letter case, spacing and Unicode form aside."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def split(entity: str) -> tuple[str, str]:
    type_, _colon, key = entity.partition(":")
    return type_, key


def default_name(entity: str) -> str:
    key = split(entity)[1]
    return key.replace("_", " ").strip() or key


def relationship(name: str) -> str:
    return "_".join(unicodedata.normalize("NFKC", name).casefold().split())


def skeleton(name: str) -> str:
    """Also punctuation, accents, word order and legal form aside. Equal skeletons only suggest a merge."""
    text = LEGAL_FORMS_AND_TITLES.sub(" ", unicodedata.normalize("NFKC", name).casefold())
    letters = "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))
    words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", letters))
    ordered = sorted(words) if letters.isascii() else words
    return ".".join(["".join(ordered), *re.findall(r"\d+", text)])


def look_alike(one: str, other: str) -> bool:
    """Of two skeletons. One letter's difference is a typo only in a long name with no number."""
    if one == other:
        return bool(one)
    if "." in one + other or min(len(one), len(other)) < TYPO_FROM_LETTERS:
        return False
    return SequenceMatcher(None, one, other).ratio() >= TYPO_RATIO
