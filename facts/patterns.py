"""A short notation for the English and Korean patterns of dates and of planted instructions.

An entry is a regular expression, and entries are parted by ", " or a new line. `~` is a short gap of any text;
`<ㅆ>` is any syllable closed by that consonant. English entries match whole words in any case. Korean entries
match inside words, and their spaces are optional. Every gap is bounded, which keeps matching linear.
"""

import re

from facts.meaning.korean import final

_SYLLABLES = [chr(code) for code in range(ord("가"), ord("힣") + 1)]
_HANGUL = re.compile("[가-힣]")
_CLOSED_BY = {last: "".join(s for s in _SYLLABLES if final(s) == last) for last in "ㄴㄹㅆ"}


def _alternatives(entries: str) -> str:
    return "|".join(re.split(r", |\n *", entries.strip())).replace("~", ".{0,40}?")


def english(entries: str) -> str:
    # Chat drops the apostrophe, but only where that makes no other word: dont and im, not well or were.
    pattern = re.sub(r"'(?=t|m|ve|s)", "'?", _alternatives(entries)).replace("'", "['’]")
    return rf"(?i:(?<![A-Za-z0-9_'’])(?:{pattern})(?![A-Za-z0-9_]))"


def korean(entries: str) -> str:
    pattern = _alternatives(entries).replace(" ", " ?")
    for last, syllables in _CLOSED_BY.items():
        pattern = pattern.replace(f"<{last}>", f"[{syllables}]")
    return f"(?:{pattern})"


def cue(en: str = "", ko: str = "") -> re.Pattern[str]:
    return re.compile("|".join(([english(en)] if en else []) + ([korean(ko)] if ko else [])))


def is_korean(text: str) -> bool:
    return bool(_HANGUL.search(text))
