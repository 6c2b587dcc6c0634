"""Reading English."""

import re
from collections.abc import Iterator
from itertools import pairwise

from facts.meaning import lexicon, tokens
from facts.meaning.parts import Clause, Shape, Term, Wording
from facts.meaning.words import english as words

_BRITISH = (
    (re.compile(r"(?<=\w{3})our(?=(?:s|ed|ite|ites|hood|ing)?$)"), "or"),
    (re.compile(r"(?<=\w{3}[^aeiou])is(?=(?:e|es|ed|ing|ation)$)"), "iz"),
    (re.compile(r"(?<=\w{3}e)ll(?=(?:ed|ing|er|ers)$)"), "l"),
    (re.compile(r"(?<=\w{2}t)re(?=s?$)"), "er"),
)
_DEFINITE, _INDEFINITE = "<the>", "<a>"
_HAVE = frozenset({"has", "have", "had"})
_DO = frozenset({"do", "does"})


def spell_out(raw: list[str]) -> list[tuple[str, bool]]:
    """Each word in its standard spelling, and whether it is written as a name."""
    spelled: list[tuple[str, bool]] = []
    for index, token in enumerate(raw):
        name = bool(spelled) and token[0].isupper() and token != "I" and spelled[-1][0] not in ".!?"
        word = tokens.plain(token)
        if word in ("he's", "she's", "it's") and _continues_a_perfect(raw[index + 1 : index + 3]):
            word = f"{word[:-2]} has"
        if word == "st" and spelled and spelled[-1][1] and not tokens.is_number(spelled[-1][0]):
            word = "street"
        if spelled and tokens.is_number(spelled[-1][0]):
            word = words.UNITS.get(word, word)
        spelled += [(part, name) for part in _standard(word, name).split()]
        if len(spelled) > 2 and spelled[-1][0] == "th" and spelled[-3][0] in words.MONTHS:
            spelled.pop()
    return spelled


def _continues_a_perfect(following: list[str]) -> bool:
    """ "He's lost" may be either, but "he's lost the key" has an object, and so means "has"."""
    verb, after = (*following, "", "")[:2]
    has_object = after in words.ARTICLES or after in words.POSSESSIVES
    return verb in ("been", "got") or (_is_participle(verb) and has_object and verb not in words.NAMING)


def _standard(word: str, name: bool) -> str:
    if word in words.CONTRACTIONS:
        return words.CONTRACTIONS[word]
    if "'" in word:
        for clitic, full in words.CLITICS.items():
            if word.endswith(clitic):
                return f"{_standard(word.removesuffix(clitic), name)} {full}"
    if not name and word.endswith(("s", "r", "d", "e", "g", "n")):
        for pattern, replacement in _BRITISH:
            word = pattern.sub(replacement, word)
    return words.NUMERALS.get(word) or words.SPELLINGS.get(word, word)


def wordings(spelled: list[tuple[str, bool]]) -> tuple[Wording, ...]:
    kept = _without_subject(list(_significant(spelled)))
    pieces, articles, length = [], {}, 0
    for word in kept:
        if word in (_DEFINITE, _INDEFINITE):
            articles[length] = word
        else:
            pieces.append(f"<{word}>" if word in words.UNJOINABLE else tokens.fenced(word))
            length += len(pieces[-1])
    return (Wording("".join(pieces), articles=articles),)


def _without_subject(kept: list[str]) -> list[str]:
    """A note leaves out the speaker, and with them the agreement of the verb."""
    start = int(kept[:1] == [_DEFINITE])
    if len(kept) > start + 2 and kept[start] in words.SELF and _opens_predicate(kept[start + 1]):
        kept = kept[start + 1 :]
    if len(kept) > 1 and kept[0] == "be" and not _is_participle(kept[1]):
        kept = kept[1:]
    if kept and kept[0].removesuffix("s") in words.COMMON_VERBS:
        kept = [kept[0].removesuffix("s"), *kept[1:]]
    return kept


def _significant(spelled: list[tuple[str, bool]]) -> Iterator[str]:
    previous = ""
    for (word, name), (following, _) in pairwise([*spelled, ("", False)]):
        if word == "," and previous in ("no", "not"):
            yield word
        elif word == ":" and following:
            yield "be"
        elif _is_article(word, name, following):
            yield _DEFINITE if word == "the" else _INDEFINITE
        elif word == "per" and following in words.RATE_PERIODS:
            yield _INDEFINITE
        elif word == "got" and previous in ("has", "have") and _opens_noun_phrase(following):
            pass
        elif word not in tokens.PUNCTUATION and (word not in words.COURTESIES or previous == "to"):
            yield words.AGREEMENT.get(word, word)
        previous = word


def _opens_noun_phrase(word: str) -> bool:
    return word in words.ARTICLES or word in ("no", "some") or tokens.is_number(word)


def _is_article(word: str, name: bool, following: str) -> bool:
    """Not the letter of "plan A", nor the word that turns "few" into "a few"."""
    if word not in words.ARTICLES or not following[:1].isalnum() or (name and word == "a"):
        return False
    return following not in ("few", "little") and following not in words.LINKS


def _opens_predicate(word: str) -> bool:
    return word in ("be", "was", "have", "had", "do", "did", "can", "will", "would") or (
        word.removesuffix("s") in words.COMMON_VERBS
    )


def _is_participle(word: str) -> bool:
    return _is_past(word) or word in words.PARTICIPLES


def _is_past(word: str) -> bool:
    return word in words.PAST_FORMS or (len(word) > 3 and word.endswith("ed") and not word.endswith("eed"))


def clause(spelled: list[tuple[str, bool]]) -> Clause:
    found = Clause(past=_in_the_past(spelled), verb_first=_starts_with_verb(spelled))
    phrases = list(_join_phrases([entry for entry in spelled if entry[0] != "-"]))
    role = ""
    for (word, name), (following, _) in pairwise([*phrases, ("", False)]):
        if word in words.NEGATIONS or (word in words.STOPPING and following.endswith("ing")):
            found.negations += 1
        elif word in words.LINKS:
            if found.complement is None and found.terms:
                found.complement = len(found.terms)
        elif word in words.PREPOSITIONS and following.strip("."):
            role = "than" if _compares(word, found.terms) else word
        elif _is_unit(word, role, found.terms):
            found.terms[-1] = tokens.with_unit(found.terms[-1], lexicon.sense(word)[0])
        elif not _is_silent(word, name):
            lemma = words.PAST_FORMS.get(word) or words.PARTICIPLES.get(word, word)
            found.terms.append(tokens.term(lemma, role, name=name))
            role = ""
    return found


def _compares(preposition: str, terms: list[Term]) -> bool:
    preferring = any(term.concept == "prefer" for term in terms[:-1])
    return preferring and (preposition == "over" or (preposition == "to" and not any(t.role for t in terms)))


def _is_silent(word: str, name: bool) -> bool:
    return (
        word in tokens.PUNCTUATION or word in _HAVE or (word in words.SILENT and not (name and word == "a"))
    )


def _is_unit(word: str, role: str, terms: list[Term]) -> bool:
    after_number = bool(terms) and terms[-1].shape is Shape.NUMBER and not terms[-1].unit and not role
    if not after_number:
        return False
    if tokens.ends_in_label(terms) and not terms[-1].role and word != "times":
        return False
    return not _is_silent(word, False) and not tokens.is_number(word)


def _join_phrases(spelled: list[tuple[str, bool]]) -> Iterator[tuple[str, bool]]:
    index = 0
    while index < len(spelled):
        pair = [word for word, _ in spelled[index : index + 2]]
        phrase = words.PHRASES.get(" ".join(pair)) or words.PHRASES.get(" ".join(map(lexicon.stem, pair)))
        if pair[0] == "am" and index and tokens.is_number(spelled[index - 1][0]):
            yield "a.m", False
        elif phrase and not (pair[0] in ("use", "uses") and phrase == "formerly"):
            yield from ((word, False) for word in phrase.split())
            index += 1
        else:
            yield spelled[index]
        index += 1


def _starts_with_verb(spelled: list[tuple[str, bool]]) -> bool:
    first = next((word for word, _ in spelled if word not in ("i", "we", "they", "he", "she")), "")
    return first not in ("is", "was", "has", "his") and (first.endswith("s") or _is_past(first))


def _in_the_past(spelled: list[tuple[str, bool]]) -> bool:
    """Goes by the first finite verb."""
    for word, name in spelled:
        if name:
            continue
        if word in ("is", "am", "are", "has", "have", "can", "will", *_DO):
            return False
        if word in words.STOPPING or word.removesuffix("s") in words.COMMON_VERBS:
            return False
        if _is_past(word) and word not in ("preferred", "assigned", "interested", "married"):
            return True
    return False
