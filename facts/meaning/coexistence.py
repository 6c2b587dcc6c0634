"""Reasons why two statements that seem to conflict may both hold."""

from facts.meaning import lexicon
from facts.meaning.reading import Reading
from facts.meaning.words import english, korean

_ADDING = english.ADDING | korean.ADDING


def may_coexist(old: Reading, new: Reading) -> bool:
    if _adds(new) or old.indefinite or new.indefinite or _owners_differ(old, new):
        return True
    if set(old.keys) == set(new.keys):
        return _is_weak_denial(old, new)
    return old.negative == new.negative and (
        _one_of_several(old, new) or _is_side_job(old) or _is_side_job(new)
    )


def _is_side_job(reading: Reading) -> bool:
    if not reading.concepts & lexicon.EMPLOYER:
        return False
    on_some_days = any(concept.endswith(("day@", "요일@")) for concept in reading.concepts)
    return on_some_days or _adds(reading) or bool(reading.concepts & lexicon.SIDE_JOBS)


def _adds(new: Reading) -> bool:
    return bool(new.words & _ADDING) or any(word.endswith(korean.ADDING_PARTICLES) for word in new.words)


def _owners_differ(old: Reading, new: Reading) -> bool:
    one, other = old.words & english.POSSESSIVES, new.words & english.POSSESSIVES
    return bool(one and other) and one != other


def _is_weak_denial(old: Reading, new: Reading) -> bool:
    """One can neither like nor hate a thing, take it with and without, or have one of each kind."""
    if (old.negations and new.negations) or "without" in old.words ^ new.words:
        return True
    has_one = bool(old.words & {"has", "have"} and old.words & {"a", "an"})
    return has_one and old.negations == new.negations


def _one_of_several(old: Reading, new: Reading) -> bool:
    """Two balances may be of two accounts, unless the newer text says that it is the same one."""
    shared = old.concepts & new.concepts
    singled_out = new.changed or new.current or shared & (lexicon.SELECTORS | lexicon.PREFER)
    return bool(shared & lexicon.SEVERAL) and not singled_out
