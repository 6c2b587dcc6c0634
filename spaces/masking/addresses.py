"""Finds e-mail addresses that are said in words: "john dot smith at gmail dot com"."""

import re
from collections.abc import Iterator, Sequence

from spaces.masking import cues, hints, talk, words
from spaces.masking.credentials import ASIDE, LINK
from spaces.masking.languages import in_any
from spaces.masking.placeholders import Secret, Span
from spaces.masking.words import Kind, Word

REACH = 200
MOST_PLAIN_WORDS = 3
CUE = re.compile(in_any(lambda language: language.email_cue))
DOT = in_any(lambda language: language.dot)
PROVIDER = in_any(lambda language: language.provider)
TOP_LEVEL = in_any(lambda language: language.top_level)
HESITATION = in_any(lambda language: language.hesitation)
AT_SIGN, AT = in_any(lambda language: language.at_sign), in_any(lambda language: language.at)
SEPARATOR = rf"(?:,? ?{DOT} ?|\.)"
LABELS = rf"(?:(?!{AT}|{AT_SIGN})[\w -]){{1,40}}?(?:{SEPARATOR}[\w-]{{1,20}}?){{0,2}}?"
DOMAIN = re.compile(
    rf"(?:(?P<sign>{AT_SIGN}|@)|{AT})[ ,]{{0,2}}(?:{HESITATION},? )?(?P<domain>"
    rf"(?=(?P<provider>{PROVIDER})?){LABELS}(?:{SEPARATOR}{TOP_LEVEL}){{1,3}}|(?P<bare>{PROVIDER})(?![a-z]))"
)
TYPED = re.compile(r"@ ?[a-z0-9-]+(?:\.[a-z0-9-]+)+")
JOINER = re.compile(rf"{DOT}|underscore|dash|hyphen")
CHUNK = re.compile(r"[^\s\"(]+")
PAUSE = re.compile(HESITATION)


def secrets(texts: Sequence[str]) -> Iterator[tuple[int, Span]]:
    """The texts are in lower case."""
    for turn, text in enumerate(texts):
        done = 0
        for domain in DOMAIN.finditer(text) if hints.of_words(f" {text}") else ():
            start = max(done, domain.start() - REACH)
            earlier = range(max(turn - 2 * talk.TURNS_TO_ANSWER, 0), turn)
            is_asked = bool(CUE.search(text, start, domain.start())) or any(
                CUE.search(texts[each][-cues.TURN_REACH :]) for each in earlier
            )
            if TYPED.fullmatch(domain[0]) and not text[: domain.start()][-1:].isspace():
                continue
            name = _name(
                text,
                start,
                domain.start(),
                is_certain=bool(domain["sign"]),
                is_likely=bool(domain["provider"] or domain["bare"]),
            )
            if is_asked and not name:
                name = _only_word(text, start, domain.start())
            if name and _is_address(name, domain, is_asked):
                done = domain.end()
                yield turn, (name[0].start, done, Secret.EMAIL)
            elif is_asked and not start and talk.is_filler(text[: domain.start()]):
                yield from _in_parts(texts, turn, domain)


def _in_parts(texts: Sequence[str], turn: int, domain: re.Match[str]) -> Iterator[tuple[int, Span]]:
    """The name came in the turns before its domain."""
    parts = []
    for earlier in range(turn - 1, max(turn - 2 * talk.TURNS_TO_ANSWER, 0) - 1, -1):
        text = texts[earlier]
        if talk.is_filler(text):
            continue
        name = _name(
            text, max(len(text) - REACH, 0), len(text.rstrip(" .,?")), is_certain=False, is_likely=False
        )
        if not name or talk.REQUEST.search(text[-REACH:].rstrip("?")):
            break
        parts.append((earlier, (name[0].start, name[-1].end, Secret.EMAIL)))
    if parts:
        yield from [*parts, (turn, (*domain.span(), Secret.EMAIL))]


def _name(text: str, start: int, end: int, is_certain: bool, is_likely: bool) -> list[Word]:
    """The words before "at" that belong to the address."""
    taken: list[Word] = []
    plain = 0
    asides = [aside.span() for aside in ASIDE.finditer(text, start, end)]
    for chunk in reversed(list(CHUNK.finditer(text, start, end))):
        if any(first <= chunk.start() < last for first, last in asides):
            continue
        word = words.read(chunk)
        is_joined = bool(JOINER.fullmatch(taken[-1].text)) if taken else is_certain
        is_spelling_on = chunk[0].endswith(",") and (word.kind is Kind.SPELT or not taken)
        if not is_joined and word.kind is Kind.ORDINARY and PAUSE.fullmatch(word.text):
            continue
        if not word.text or "[" in word.text or (word.is_last and not (is_joined or is_spelling_on)):
            break
        plain += word.kind is not Kind.SPELT and not is_joined
        # "Ahmed" looks like "ordered".
        is_name = is_likely and not (taken and talk.FILLER.fullmatch(word.text))
        is_prose = word.kind is Kind.ORDINARY or (word.kind is Kind.STATE and not is_name)
        is_typed = taken and not is_joined and taken[-1].kind is Kind.ODD
        if not is_joined and (is_prose or plain > MOST_PLAIN_WORDS or is_typed):
            break
        taken.append(word)
    return taken[::-1]


def _only_word(text: str, start: int, end: int) -> list[Word]:
    """In "my email is will at ...", the place of "will" shows that it is a name."""
    said = [words.read(chunk) for chunk in CHUNK.finditer(text, start, end)]
    if not said or talk.FILLER.fullmatch(said[-1].text) or said[-1].is_last:
        return []
    is_value = len(said) == 1 or LINK.fullmatch(text, max(said[-2].start - 1, 0), said[-1].start)
    return said[-1:] if is_value or (len(said) == 2 and said[0].is_last) else []


def _is_address(name: list[Word], domain: re.Match[str], is_asked: bool) -> bool:
    """ "I bought shoes at amazon dot com" has the form of one too."""
    is_spelt = len(name) > 1 and name[-1].kind is Kind.SPELT
    is_odd = is_spelt or any(
        JOINER.fullmatch(word.text) or "." in word.text or word.kind is Kind.ODD for word in name
    )
    if domain["bare"]:
        return is_asked or is_odd
    if any(words.ORDINARY.fullmatch(word) and len(word) > 1 for word in domain["domain"].split()[:1]):
        return bool(domain["sign"] or domain["provider"] or (is_asked and is_odd))
    return bool(is_asked or is_odd or domain["sign"] or domain["provider"])
