"""The verdict on a pair of texts."""

import math

from facts.meaning import lexicon, polarity
from facts.meaning.coexistence import may_coexist
from facts.meaning.difference import difference
from facts.meaning.reading import Reading, read
from facts.meaning.rewording import judge_rewording
from facts.meaning.sameness import same_wording
from facts.meaning.values import is_recount, judge_substitution, may_compete, names_two_things
from facts.meaning.verdict import Verdict

NEAR = 0.62
TRANSLATED = 0.85
NEARLY_IDENTICAL = 0.95


def compare(older: str, newer: str, cosine: float, among: float = math.inf) -> Verdict:
    """The cosine of the embeddings only ever raises a doubt: SAME and CONFLICT rest on the words.

    `among` is how many facts the older one was picked from.
    """
    if cosine < NEAR:
        return Verdict.DISTINCT
    old, new = read(older), read(newer)
    if older == newer or same_wording(old, new):
        return Verdict.SAME
    if "".join(older.split()) == "".join(newer.split()) and old.korean:
        return Verdict.MAYBE_SAME
    if old.korean != new.korean:
        return _judge_translation(old, new, cosine)
    if not (old.simple and new.simple):
        return _judge_passages(old, new, cosine)
    if old.question or new.question or not (old.terms and new.terms):
        return Verdict.DISTINCT
    verdict = Verdict.DISTINCT if _set_apart(old, new) else _judge_statements(old, new, cosine, among)
    if verdict is Verdict.DISTINCT and may_compete(old, new):
        return Verdict.MAYBE_CONFLICT
    return Verdict.MAYBE_CONFLICT if verdict is Verdict.CONFLICT and may_coexist(old, new) else verdict


def _judge_translation(old: Reading, new: Reading, cosine: float) -> Verdict:
    alike = cosine >= TRANSLATED and old.literals == new.literals and old.negative == new.negative
    return Verdict.MAYBE_SAME if alike and not _set_apart(old, new) else Verdict.DISTINCT


def _judge_passages(old: Reading, new: Reading, cosine: float) -> Verdict:
    if cosine < NEARLY_IDENTICAL or old.literals != new.literals:
        return Verdict.DISTINCT
    overlap = len(old.words & new.words) / max(len(old.words | new.words), 1)
    return Verdict.MAYBE_SAME if overlap >= 0.7 else Verdict.DISTINCT


def _set_apart(old: Reading, new: Reading) -> bool:
    """Whether they speak of different people or times."""
    if old.concepts & lexicon.PEOPLE != new.concepts & lexicon.PEOPLE:
        return True
    if {old.pronoun, new.pronoun} == {"he", "she"}:
        return True
    if old.concepts.isdisjoint(lexicon.FORMER) != new.concepts.isdisjoint(lexicon.FORMER):
        return True
    return (old.concepts ^ new.concepts) == {"will"} and old.negative == new.negative


def _judge_statements(old: Reading, new: Reading, cosine: float, among: float) -> Verdict:
    if set(old.keys) == set(new.keys):
        return polarity.judge_same_concepts(old, new)
    change = difference(old, new)
    if names_two_things(old, change):
        return Verdict.DISTINCT
    if old.negative == new.negative:
        if polarity.negated_by_prefix(change):
            return polarity.judge_prefixed(old, new, change)
        if is_recount(old, new):
            return Verdict.MAYBE_CONFLICT
        if change.old and change.new and change.frame and (verdict := judge_substitution(old, new, change)):
            return verdict
    return judge_rewording(old, new, change, cosine, among)
