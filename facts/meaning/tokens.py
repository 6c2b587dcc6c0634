"""Cutting a text into words, numbers, addresses and symbols."""

import re
import unicodedata

from facts.meaning import lexicon
from facts.meaning.parts import Shape, Term

_TOKEN = re.compile(
    r"""https?://\S*[^\s.,!] | [A-Za-z0-9][A-Za-z0-9_.+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+
    | [A-Za-z]{1,12}-?\d+(?:[A-Za-z]+\d*|[-.]\d+)* | (?:(?<![\w)])[-+.])?\d+(?:[-.,:/]\d+)*
    | [가-힣]+ | [^\W\d_가-힣]+(?:'[a-zA-Z]+)? | [:;]-?[()] | != | \S""",
    re.VERBOSE,
)
_TYPOGRAPHY = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-", "\ufe0f": ""}
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
)
_PHONE = re.compile(r"(?<![\d-])\(?(\d{3}|0\d)\)?[-. ] ?(\d{3,4})[-. ](\d{4})(?!\d)")
_MOBILE = re.compile(r"(?<!\d)(01\d)(\d{3,4})(\d{4})(?!\d)")
_THOUSANDS = re.compile(r"[-+]?\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_REWRITES = (
    (_PHONE, r"\1-\2-\3"),
    (_MOBILE, r"\1-\2-\3"),
    (re.compile(r"([$€£₩¥]) ?(\d+(?:,\d+)*)(?:\.00(?!\d)|(\.\d+))?"), r"\2\3 \1"),
    (re.compile(r"(?:#|\b[Nn]o\. ?)(?=\d)"), " "),
    (re.compile(r"(?i)(?<=\d) ?([ap])\.m\b\.?"), r" \1m"),
    (re.compile(r"(?i)(?<=\d):00(?= ?[ap]m\b)"), ""),
    (re.compile(r"\b(Dr|Mr|Mrs|Ms|St|Apt|Ave)\."), r"\1"),
    (re.compile(r"\bU\.S\b\.?(?!A)"), "US"),
    (re.compile(r"(?i)\bw/o\b"), "without"),
    (re.compile(r"(?i)\bw/(?= )"), "with"),
    (re.compile(r"(?<=[\d$€£₩¥])/(?=(?:hour|day|night|week|month|year)\b)"), " per "),
    (re.compile(r"[ㅠㅜ]{2,}|ㅎ{2,}|\^\^"), " "),
    (re.compile(r"(?<=\d) ?~ ?(?=\d)"), "-"),
    (re.compile(r"~(?= ?\d)"), "≈"),
    (re.compile(r"(?<=\d)'(?!s)"), "′"),
    (re.compile(r'(?<=\d)"'), "″"),
    (re.compile(r"(?<=\b[ABO])-(?![A-Za-z0-9])|-(?= [$\d]|[$€£₩¥])"), "−"),
)
_CONTACT = re.compile(r".+@.+|https?://.+|\+?\d{2,3}(?:-\d{3,4}){2}|\d{3,4}-\d{4}")
_DATE_OR_CLOCK = re.compile(r"\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[:/]\d\d?(?:/\d+)?")
_CASED_WORDS = frozenset({"Kb", "Mb", "Gb", "MBps", "GBps", "mW", "US", "IT", "WHO"})
_INNER_CAPITAL = re.compile(r"[a-z]\d*[A-Z]")
PUNCTUATION = frozenset(".,!;:~-\"'`()[]…·。")


def tokenise(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _TOKEN.findall(text)


def plain(token: str) -> str:
    """The token without thousands separators and letter case, unless its case has meaning."""
    if "://" in token or token in _CASED_WORDS or _is_cased_code(token):
        return token
    return token.replace(",", "") if _THOUSANDS.fullmatch(token) else token.casefold()


def _is_cased_code(token: str) -> bool:
    return token.isalnum() and not token.isalpha() and bool(_INNER_CAPITAL.search(token))


def is_number(token: str) -> bool:
    return token[-1:].isdigit() and not token[0].isalpha()


def fenced(token: str) -> str:
    """Keeps "1 2" apart from "12" once spaces are gone."""
    return f"<{token}>" if is_number(token) else token


def term(word: str, role: str = "", *, name: bool = False) -> Term:
    if not word.isalpha():
        return Term(word, _literal_shape(word), role)
    concept, opposite = lexicon.sense(word)
    if concept in lexicon.MONTHS_AND_DAYS or (name and word == "may"):
        return Term(f"{concept}@", Shape.TIME, role)
    if concept in lexicon.FREQUENCIES:
        return Term(concept, Shape.FREQUENCY, role)
    if name and not lexicon.known(word):
        return Term(word, Shape.NAME, role)
    return Term(concept, Shape.WORD, role, opposite=opposite)


def ends_in_label(terms: list[Term]) -> bool:
    """In "order 4412" the number names the order, so the next word is not its unit."""
    return len(terms) > 1 and terms[-2].concept in lexicon.NUMBERED


def with_unit(number: Term, unit: str) -> Term:
    return number._replace(unit=unit, shape=Shape.TIME if unit in lexicon.TIME_UNITS else number.shape)


def _literal_shape(token: str) -> Shape:
    if _CONTACT.fullmatch(token):
        return Shape.CONTACT
    if _DATE_OR_CLOCK.fullmatch(token):
        return Shape.TIME
    if is_number(token):
        return Shape.NUMBER
    return Shape.CODE if token[:1].isalnum() else Shape.SYMBOL
