"""Korean words: particles and endings, found through the jamo of their syllables."""

from facts.meaning import lexicon
from facts.meaning.words import korean as words

_FIRST = ord("가")
_VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
_FINALS = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"
_UNCONTRACTED_VOWELS = {"ㅝ": "ㅜ", "ㅘ": "ㅗ", "ㅕ": "ㅣ"}


def is_hangul(word: str) -> bool:
    return "가" <= word[-1:] <= "힣"


def final(word: str) -> str:
    """The consonant that closes the last syllable, if any."""
    return _FINALS[(ord(word[-1]) - _FIRST) % len(_FINALS)].strip() if is_hangul(word) else ""


def _vowel(word: str) -> str:
    return _VOWELS[(ord(word[-1]) - _FIRST) // len(_FINALS) % len(_VOWELS)]


def _opened(word: str) -> str:
    return word[:-1] + chr(ord(word[-1]) - _FINALS.index(final(word) or " "))


def _closed(word: str, consonant: str) -> str:
    return word[:-1] + chr(ord(word[-1]) + _FINALS.index(consonant))


def _uncontracted(word: str) -> str:
    """Takes the ending 어 out of a syllable that has absorbed it: 키워 is 키우 and 어."""
    if word[-1] in words.CONTRACTED:
        return word[:-1] + words.CONTRACTED[word[-1]]
    vowel = _vowel(word)
    shift = _VOWELS.index(_UNCONTRACTED_VOWELS.get(vowel, vowel)) - _VOWELS.index(vowel)
    return word[:-1] + chr(ord(word[-1]) + shift * len(_FINALS))


def core_particle(word: str) -> str:
    """The role that the last syllable gives, if it can be a topic, subject, object or genitive particle."""
    base, last = word[:-1], word[-1]
    if base and (lexicon.known(word) or word in words.WHOLE_NOUNS or (last in "은는을" and _is_verb(base))):
        return ""
    for role, (closed, opened) in words.CORE_PARTICLES.items():
        if last in (closed + opened if not base else closed if final(base) else opened):
            return role
    return "genitive" if last == "의" and len(base) != 1 else ""


def _is_verb(base: str) -> bool:
    return base[-1] in words.VERB_SYLLABLES or base in words.ONE_SYLLABLE_VERBS


def split_particles(word: str) -> tuple[str, str]:
    """The noun and its role."""
    role = core_particle(word)
    noun = word[:-1] if role else word
    if lexicon.known(noun):
        return noun, role
    for particle, oblique in words.OBLIQUE_PARTICLES.items():
        if noun.endswith(particle):
            return noun.removesuffix(particle), oblique
    return noun, role


def without_copula(word: str) -> str | None:
    return next((word.removesuffix(copula) for copula in words.COPULAS if word.endswith(copula)), None)


def verb_stem(word: str) -> str | None:
    """The stem, tense included, of a plain statement in any register."""
    stem = _without_ending(word)
    if stem and stem[-1] in words.SOFTENING:
        return _opened(stem) + "우"
    return stem


def other_stems(word: str) -> set[str]:
    """Less likely readings of a last word: any syllable in ㅁ may make a note, and 언다 is from 얼다."""
    if word.endswith(tuple(words.IRREGULAR)) or _is_title(word):
        return set()
    if final(word) == "ㅁ" and len(word) > 1:
        return {_opened(word)}
    if final(word) == "ㄻ":
        return {_closed(_opened(word), "ㄹ")}
    return {_closed(_opened(base), "ㄹ")} if (base := _before_joined_ending(word)) else set()


def _before_joined_ending(word: str) -> str:
    """갑 of 갑니다 and 간 of 간다, whose endings begin in the stem's last syllable."""
    for ending, joint in (("니다", "ㅂ"), ("다", "ㄴ")):
        if (base := word.removesuffix(ending)) != word and final(base) == joint:
            return base
    return ""


def _without_ending(word: str) -> str | None:
    for form, stem in words.IRREGULAR.items():
        if word.endswith(form):
            return word.removesuffix(form) + stem
    if (base := _before_joined_ending(word)) and base[-1] not in "습는":
        return _opened(base)
    for ending in words.STATEMENT_ENDINGS:
        if word.endswith(ending) and word != ending:
            return word.removesuffix(ending)
    if word[-1] in words.NOMINAL_SYLLABLES and not _is_title(word):
        return _opened(word)
    if len(word) > 1 and word[-1] == "요" and not final(word[:-1]):
        return _uncontracted(word[:-1])
    return _uncontracted(word) if word[-1] in "해돼워와써셔녀려져겨쳐켜봐줘" else None


def _is_title(word: str) -> bool:
    return word.endswith("님") and not word.endswith(("다님", "아님", "지님"))


def without_tense(stem: str) -> tuple[str, bool]:
    """The bare stem, and whether it was in the past."""
    if final(stem) != "ㅆ" or stem[-1] in "있겠":
        return stem, False
    if stem[-1] in "었았" and len(stem) > 1:
        return without_tense(stem[:-1])[0], True
    return _uncontracted(_opened(stem)), True


def in_the_past(stem: str) -> str:
    if stem[-1] in words.PAST_SYLLABLES:
        return stem[:-1] + words.PAST_SYLLABLES[stem[-1]]
    return stem + ("았" if _vowel(stem) in "ㅏㅗ" else "었")


def connected_stem(word: str) -> str:
    """The stem of a verb that leads into an auxiliary."""
    if len(word) > 1 and word[-1] in "지고는을어아":
        return verb_stem(word[:-1] + "음") or word
    return _opened(word) if final(word) == "ㄹ" else _uncontracted(word)
