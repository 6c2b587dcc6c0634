"""Finds passwords, codes and keys that have letters in them. Those of digits alone are dictated numbers."""

import re
from collections.abc import Iterator
from itertools import islice

from spaces.masking import cues, numerals, talk, words
from spaces.masking.languages import in_any
from spaces.masking.placeholders import Secret, Span
from spaces.masking.questions import MASKED, Name, Question
from spaces.masking.words import Kind, Word

MOST_WORDS, MOST_PLAIN_WORDS = 40, 5
SHORTEST = {Secret.PASSWORD: 4, Secret.CODE: 4, Secret.KEY: 8}
QUALIFIER = in_any(lambda language: language.qualifier)
LINK = re.compile(
    rf"""{QUALIFIER}??(?:,?{in_any(lambda language: language.value_link)}[ ,:]{{0,3}}|["']? ?(?:=>|[:=]) {{0,3}})"""
)
WEAK_LINK = re.compile(rf"{in_any(lambda language: language.weak_link)}?[ ,?-]{{1,3}}")
FOLLOWS = re.compile(rf"(?<!\S)(\S{{4,64}}?){in_any(lambda language: language.value_follows)}\Z")
CORRECTION = re.compile(in_any(lambda language: language.correction))
QUOTED = re.compile(r"""(?:"([^"\n]{1,400})"|['“‘`]([^'”’`\n]{1,400})['”’`])""")
CHUNK = re.compile(r"""(?:[^\s"&]|&(?![a-z_]{1,20}=)){1,400}+""")
ASIDE = re.compile(rf"{in_any(lambda language: language.spelling_aside)}")
HESITATION = re.compile(in_any(lambda language: language.hesitation))
CLAUSE = re.compile(in_any(lambda language: language.clause))
COUNT = re.compile(rf"[0-9]{{1,4}}(?:{numerals.UNIT.pattern}|{in_any(lambda language: language.counter)})")
# The shapes that their issuers publish.
KEY = re.compile(
    r"""(?<![A-Za-z0-9_-])(?:
        (?:[spr]k[-_](?:live|test|proj|ant)|github_pat|gh[pousr]|glpat|xox[abeprs]|xapp|whsec|shpat)[-_][\w-]{8,}+
      | (?:sk|hf|npm|gsk|pypi)[-_](?=[a-z_-]{0,40}[A-Z0-9])[\w-]{16,}+
      | A[KS]IA[A-Z0-9]{16}(?![A-Z0-9]) | AIza[\w-]{30,}+ | (?:ya29|SG)\.[\w-]{16,}+(?:\.[\w-]++)?
      | eyJ[\w-]{6,}+\.[\w-]{2,}+(?:\.[\w-]++)?
      | (?:(?<=[Bb]earer\ )|(?<=:\ Basic\ ))(?=[a-z]{0,40}[A-Z0-9_])(?=\S{8})[\w~+/=-]++(?:\.[\w~+/=-]++)*+
      | -----BEGIN\ [A-Z ]{0,20}PRIVATE\ KEY-----[A-Za-z0-9+/=\s]*+(?:-----END\ [A-Z ]{0,20}PRIVATE\ KEY-----)?
    )""",
    re.VERBOSE | re.ASCII,
)
IN_URL = re.compile(r"://[^\s:/@]{0,64}:([^\s/@\[]{1,128})@")


def by_shape(text: str) -> Iterator[Span]:
    yield from ((*key.span(), Secret.KEY) for key in KEY.finditer(text))
    yield from ((*url.span(1), Secret.PASSWORD) for url in IN_URL.finditer(text))


def stated(text: str, names: list[Name]) -> Iterator[Span]:
    """As in "my password is hunter2". The text is in lower case."""
    done = 0
    for name in names:
        if name.start < done or name.is_vague:
            continue
        if span := _before(text, name):
            yield *span, name.secret
        if span := _after(text, name):
            spans = list(_with_correction(text, span, name.secret))
            done = spans[-1][1]
            yield from spans


def answered(text: str, question: Question) -> Iterator[Span]:
    """As in "um, it's hunter2". The text is in lower case."""
    secret = question.name.secret
    if question.name.is_vague or len(text) > 2 * cues.TURN_REACH or talk.is_record(text):
        return
    if MASKED.search(text):
        return
    said = [words.read(chunk) for chunk in CHUNK.finditer(text)]
    first = next((word for word in said if not talk.FILLER.fullmatch(word.text)), None)
    if first and not talk.HOLD.match(text, first.start):
        is_expected = question.is_direct and not talk.is_filler(text)
        if span := _value(text, first.start, secret, is_expected):
            yield from _with_correction(text, span, secret)
            return
    for word in said if question.is_direct else ():
        lead = text[: word.start]
        if cues.before(lead) or talk.KEPT_TOPIC.search(lead):
            return
        is_linked = bool(LINK.fullmatch(text, max(lead.rfind(" ", 0, -1), 0), word.start))
        if (word.kind is Kind.ODD or is_linked) and (span := _value(text, word.start, secret, False)):
            yield *span, secret
            return


def _with_correction(text: str, span: tuple[int, int], secret: Secret) -> Iterator[Span]:
    yield *span, secret
    if (link := CORRECTION.match(text, span[1])) and (other := _value(text, link.end(), secret, False)):
        yield *other, secret


def _after(text: str, name: Name) -> tuple[int, int] | None:
    if (link := LINK.match(text, name.end)) and (span := _value(text, link.end(), name.secret, True)):
        return span
    # "Change my password to hunter2", "password hunter2".
    for word in map(words.read, islice(CHUNK.finditer(text, name.end, name.end + cues.REACH), 4)):
        lead = text[name.end : word.start]
        if WEAK_LINK.fullmatch(lead) and not talk.KEPT_TOPIC.search(lead) and not cues.before(lead):
            if span := _value(text, word.start, name.secret, False):
                return span
            if word.is_last:
                break
    return None


def _before(text: str, name: Name) -> tuple[int, int] | None:
    value = FOLLOWS.search(text, max(name.start - cues.REACH, 0), name.start)
    following = CHUNK.search(text, name.end, name.end + 30)
    if not value or (following and text[name.end] == " " and words.read(following).kind is Kind.PLAIN):
        return None  # "1Password is my password manager".
    span = _value(value[1], 0, name.secret, False)
    return span and (value.start() + span[0], value.start() + span[1])


def _value(text: str, start: int, secret: Secret, is_expected: bool) -> tuple[int, int] | None:
    """Plain words count only where a value is expected, since most that follow "password" are a sentence."""
    if quoted := QUOTED.match(text, start):
        value = quoted[quoted.lastindex or 0]
        is_status = (
            words.STATE.fullmatch(value) or words.ORDINARY.fullmatch(value) or not value.strip("*•-x ")
        )
        is_value = (is_expected or words.ODD.search(value)) and not is_status and not MASKED.search(value)
        return quoted.span(quoted.lastindex or 0) if is_value else None
    value_words, following = _extent(text, start)
    if not value_words or not _is_value(value_words, following, secret, is_expected):
        return None
    start, end = value_words[0].start, value_words[-1].end
    is_quantity = any(
        numerals.PIECE.fullmatch(word.text) and numerals.UNIT.match(text, word.end)
        for word in value_words[:3]
    )
    return None if is_quantity or COUNT.match(text, start) else (start, end)


def _extent(text: str, start: int) -> tuple[list[Word], Word | None]:
    """The words from `start` that could make up a value, and the one that stops them."""
    taken: list[Word] = []
    skip_to = start
    for word in map(words.read, islice(CHUNK.finditer(text, start, start + 1000), MOST_WORDS)):
        if word.start < skip_to:
            continue
        if text[skip_to : word.start].strip(" ,"):
            break
        skip_to = word.end
        last = taken[-1] if taken else None
        if last and last.kind is Kind.SPELT and (aside := ASIDE.match(text, word.start)):
            skip_to = aside.end()
            taken.append(Word(word.start, skip_to, "", Kind.SPELT, False, False))
            continue
        if word.kind is Kind.ORDINARY and HESITATION.fullmatch(word.text):
            continue
        is_spelling_on = last and last.kind is word.kind is Kind.SPELT and text[last.end] == ","
        if last and last.is_last and not is_spelling_on:
            break
        if word.kind is Kind.ORDINARY:
            return _without_pronoun(taken, word)
        if last and last.kind is Kind.ODD and word.kind not in (Kind.ODD, Kind.SPELT):
            return taken, word
        taken.append(word)
    return taken, None


def _without_pronoun(taken: list[Word], following: Word) -> tuple[list[Word], Word]:
    """The "i" of "hunter two i think" is not a letter."""
    if taken and CLAUSE.fullmatch(taken[-1].text):
        return taken[:-1], taken[-1]
    return taken, following


def _is_value(value: list[Word], following: Word | None, secret: Secret, is_expected: bool) -> bool:
    kinds = [word.kind for word in value]
    text = " ".join(word.text for word in value)
    if len(text.encode(errors="replace")) < SHORTEST[secret] or all(
        numerals.PIECE.fullmatch(word.text) for word in value
    ):
        return False
    if words.STATE.fullmatch(text):
        return False
    if kinds[0] is Kind.ODD:
        return not numerals.PIECE.match(text) or any(map(str.isalpha, text))
    is_whole = not following or bool(CLAUSE.fullmatch(following.text))
    spelt = kinds.count(Kind.SPELT)
    plain = len(kinds) - spelt
    if spelt >= 3 and spelt > plain:
        return True
    if not (is_whole and plain <= MOST_PLAIN_WORDS):
        return False
    has_number = Kind.ODD in kinds or bool(numerals.digits_of(text))
    if secret is not Secret.PASSWORD:
        return is_expected and (len(value[0].text) >= 20 or (has_number and kinds[0] is Kind.SPELT))
    is_phrase = (
        kinds[0] is Kind.STATE
        or value[0].text == "a"
        or (kinds[0] is Kind.INFLECTED and (following or plain > 1))
    )
    if is_phrase:
        return is_expected and (
            kinds.count(Kind.PLAIN) >= 3 or (has_number and plain == 1 and kinds[0] is not Kind.SPELT)
        )
    if has_number and (is_expected or value[-1].has_ending or len(numerals.digits_of(text)) >= 2):
        return True
    # In a language that marks "is" by an ending, a noun without one goes on to a verb.
    return is_expected and (text.isascii() or value[-1].has_ending)
