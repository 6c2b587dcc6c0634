"""Text as a person would read it, with a way back to the characters as they were written."""

import re
import unicodedata
from bisect import bisect_left

ESCAPED = {"n": "\n", "r": "\n", "t": " ", "/": "/", '"': '"', "\\": "\\"}
DISGUISED = re.compile(r'\\u[0-9a-fA-F]{4}|\\[nrt/"\\]|[\u00ad\u200b-\u200f\u2060\ufeff]')
VARIANT = re.compile(r"[\uff01-\uff5e\u2010-\u2015\u2212\ufe63\u3161\u30fc·ㆍ•・]|[^\S \n]|[^\D0-9]")


class Reading:
    """JSON escapes are decoded, invisible characters dropped, and digits, dashes and spaces made ASCII."""

    def __init__(self, written: str) -> None:
        self._places: list[int] = []
        self._lost = [0]
        self.text = VARIANT.sub(_plain, DISGUISED.sub(self._reveal, written))
        # "İ" alone grows in lower case, which would shift every place after it.
        self.lower = self.text.replace("İ", "I").lower()

    def origin(self, place: int) -> int:
        return place + self._lost[bisect_left(self._places, place)]

    def _reveal(self, match: re.Match[str]) -> str:
        written = match[0]
        read = chr(int(written[2:], 16)) if written.startswith("\\u") else ESCAPED.get(written[1:], "")
        if read and unicodedata.category(read) == "Cf":
            read = ""
        self._places.append(match.start() - self._lost[-1])
        self._lost.append(self._lost[-1] + len(written) - len(read))
        return read


def _plain(match: re.Match[str]) -> str:
    character = match[0]
    if character.isdecimal():
        return str(int(character))
    if character.isspace():
        return " "
    return unicodedata.normalize("NFKC", character) if "\uff01" <= character <= "\uff5e" else "-"
