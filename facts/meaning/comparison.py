"""The verdict on a pair of texts."""

import math

from facts.meaning import conflicts
from facts.meaning.denials import deny_in_part
from facts.meaning.difference import Difference
from facts.meaning.language import Tag
from facts.meaning.reading import Reading, read
from facts.meaning.rewording import judge_rewording
from facts.meaning.sameness import same_wording
from facts.meaning.verdict import Verdict

NEAR = 0.62
# Long texts on one subject are all fairly near, and reading them is slow.
LONG_CHARACTERS, NEAR_IF_LONG = 100, 0.8
TRANSLATED = 0.85
NEARLY_IDENTICAL = 0.95
MOST_WORDS = 0.7


def compare(older: str, newer: str, cosine: float, among: float = math.inf) -> Verdict:
    """The cosine of the embeddings only ever raises a doubt: SAME and CONFLICT rest on the words.

    `among` is how many facts the older one was picked from.
    """
    if cosine < (NEAR_IF_LONG if max(len(older), len(newer)) > LONG_CHARACTERS else NEAR):
        return Verdict.DISTINCT
    old, new = read(older), read(newer)
    if older == newer or same_wording(old, new):
        return Verdict.SAME
    if (
        old.question
        and new.question
        and old.answer
        and new.answer
        and _same_question(old.question, new.question)
    ):
        return _judge_answers(old.question, old.answer, new.answer)
    if old.language is not new.language:
        alike = cosine >= TRANSLATED and old.literals == new.literals and old.negative == new.negative
        same_people = len(old.tagged(Tag.PERSON)) == len(new.tagged(Tag.PERSON))
        return Verdict.MAYBE_SAME if alike and same_people else Verdict.DISTINCT
    if not (old.terms and new.terms):
        overlap = len(old.words & new.words) / max(len(old.words | new.words), 1)
        alike = cosine >= NEARLY_IDENTICAL and old.literals == new.literals and overlap >= MOST_WORDS
        return Verdict.MAYBE_SAME if alike else Verdict.DISTINCT
    if _about_others(old, new) or conflicts.name_two_things(old, new):
        return Verdict.DISTINCT
    verdict = _judge_statements(old, new, cosine, among)
    is_unexplained = old.negative != new.negative and verdict in (Verdict.DISTINCT, Verdict.MAYBE_SAME)
    if is_unexplained and old.concepts != new.concepts and deny_in_part(older, newer):
        return Verdict.MAYBE_CONFLICT
    return verdict


def _same_question(old: Reading, new: Reading) -> bool:
    change = Difference.of(old, new)
    return old.words == new.words or bool(change.shared and not change.old and not change.new)


def _judge_answers(question: Reading, old: Reading, new: Reading) -> Verdict:
    if old.negative != new.negative:
        return Verdict.MAYBE_CONFLICT
    change = Difference.of(old, new)
    if old.concepts == new.concepts or (change.shared and not (change.old and change.new)):
        return Verdict.MAYBE_SAME
    several = question.tagged(Tag.MANY) - question.tagged(Tag.LIGHT)
    single = question.tagged(Tag.ATTRIBUTE, Tag.CHOICE, Tag.PLACE) or question.clause.symmetric
    return Verdict.DISTINCT if several and not single else Verdict.MAYBE_CONFLICT


def _judge_statements(old: Reading, new: Reading, cosine: float, among: float) -> Verdict:
    if old.concepts == new.concepts:
        return conflicts.judge_same_concepts(old, new)
    change = Difference.of(old, new)
    return (
        conflicts.judge_prefixed(old, new, change)
        or conflicts.judge_addresses(old, new, change)
        or conflicts.judge_values(old, new, change, cosine)
        or judge_rewording(old, new, change, cosine, among)
    )


def _about_others(old: Reading, new: Reading) -> bool:
    """Whether they speak of different people or times."""
    if old.clause.pronouns and new.clause.pronouns and old.clause.pronouns != new.clause.pronouns:
        return True
    if bool(old.tagged(Tag.OTHER_TIME)) != bool(new.tagged(Tag.OTHER_TIME)):
        return True
    subjects = old.clause.subject, new.clause.subject
    values = all(subjects) and not any(Tag.PERSON in term.tags for terms in subjects for term in terms)
    return (
        old.tagged(Tag.PERSON) != new.tagged(Tag.PERSON) and not values
    )  # Unless it is "The contact is his aunt".
