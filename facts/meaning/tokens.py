"""Splitting a text in any language into words, numbers, addresses and symbols."""

import re
import unicodedata
from collections.abc import Callable

Rewrite = tuple[str, str | Callable[[re.Match[str]], str]]

PUNCTUATION = frozenset(".,!;:~-\"'`()[]…·。、")
ISO_DATE = r"(?<![\w-])((?:19|20)\d\d)[-./]0?([1-9]|1[0-2])[-./]0?([1-9]\d?)(?![-\d])"

_TOKEN = re.compile(
    r"""https?://\S*[^\s.,!] | [A-Za-z0-9][A-Za-z0-9_.+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+
    | [A-Za-z]{1,12}-?\d+(?:[A-Za-z]+\d*|[-.]\d+)* | (?:(?<![\w)])[-+.])?\d+(?:[-.,:/]\d+)*
    | [A-Za-zÀ-ɏ]+(?:'[A-Za-z]+)? | [^\W\d_A-Za-z]+ | [:;]-?[()] | != | \S""",
    re.VERBOSE,
)
_TYPOGRAPHY = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-", "\ufe0f": ""}
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # Full-width ASCII.
)
_THOUSANDS = re.compile(r"[-+]?\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_CASED_WORDS = frozenset({"Kb", "Mb", "Gb", "MBps", "GBps", "mW", "US", "IT", "WHO"})
_INNER_CAPITAL = re.compile(r"[a-z]\d*[A-Z]")


def rewriter(*rewrites: Rewrite) -> Callable[[str], str]:
    """A function that applies these regular expression substitutions in order."""
    compiled = [(re.compile(pattern), replacement) for pattern, replacement in rewrites]

    def rewrite(text: str) -> str:
        for pattern, replacement in compiled:
            text = pattern.sub(replacement, text)
        return text

    return rewrite


_standardise = rewriter(
    (r"(?<![\d-])\(?(\d{3}|0\d)\)?[-. ] ?(\d{3,4})[-. ](\d{4})(?!\d)", r"\1-\2-\3"),
    (r"(?<!\d)(01\d|[2-9]\d\d)(\d{3,4})(\d{4})(?!\d)", r"\1-\2-\3"),
    (r"([$€£₩¥]) ?(\d+(?:,\d+)*)(?:\.00(?!\d)|(\.\d+))?", r"\2\3 \1"),
    (r"(?:#|\b[Nn]o\. ?)(?=\d)", " "),
    (r"(?<=\d) ?~ ?(?=\d)", "-"),
    # Punctuation that carries meaning becomes a symbol: ~20, 6'2", blood type A-.
    (r"~(?= ?\d)", "≈"),
    (r"(?<=\d)'(?!s)", "′"),
    (r'(?<=\d)"', "″"),
    (r"(?<=\b[ABO])-(?![A-Za-z0-9])|-(?= [$\d]|[$€£₩¥])", "−"),
)


def normalise(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)


def tokenise(text: str) -> list[str]:
    return _TOKEN.findall(_standardise(text))


def plain(token: str) -> str:
    """The token without thousands separators and letter case, unless its case has meaning."""
    cased_code = token.isalnum() and not token.isalpha() and _INNER_CAPITAL.search(token)
    if "://" in token or token in _CASED_WORDS or cased_code:
        return token
    return token.replace(",", "") if _THOUSANDS.fullmatch(token) else token.casefold()


def is_number(token: str) -> bool:
    return token[-1:].isdigit() and not token[0].isalpha()
