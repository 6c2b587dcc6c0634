"""Contradictions: a statement that is denied, and a value that is replaced."""

from itertools import pairwise

from facts.meaning.difference import Difference, has
from facts.meaning.language import Tag, Term
from facts.meaning.reading import Reading
from facts.meaning.verdict import Verdict

LONGEST_VALUE = 4
RIVAL_CHOICE = 0.7
ANNOUNCED_CHANGE = 0.7
_DIRECTIONS = ({"to", "from"}, {"by", "from"}, {"in", "from"}, {"subject", "object"}, {"subject", "to"})


def judge_same_concepts(old: Reading, new: Reading) -> Verdict:
    """Statements with the same content words: restated, denied, or with their roles exchanged."""
    opposed = old.negative != new.negative
    lesser = [{term.concept for term in side.terms if term.role == "than"} for side in (old, new)]
    if all(lesser) and lesser[0] != lesser[1]:  # "Prefers tea to coffee", "Prefers coffee to tea".
        return Verdict.MAYBE_SAME if opposed else _conflict(old, new, sure=True)
    if _roles_exchanged(old, new):
        return Verdict.DISTINCT
    if not opposed:
        lasting = old.tagged(Tag.PLACE, Tag.MANY)
        return Verdict.DISTINCT if lasting and old.clause.past != new.clause.past else Verdict.MAYBE_SAME
    pairs = list(zip(old.terms, new.terms, strict=False))
    antonyms = [one for one, other in pairs if one.antonym != other.antonym]
    in_order = all(one.concept == other.concept for one, other in pairs)
    one_turn = old.clause.negations + new.clause.negations + len(antonyms) == 1
    return _denial(old, new, antonyms, sure=in_order and one_turn)


def judge_prefixed(old: Reading, new: Reading, change: Difference) -> Verdict | None:
    """Statements that differ only by a negative prefix, as in "paid" and "unpaid"."""
    if len(change.old) != 1 or len(change.new) != 1 or old.negative != new.negative:
        return None
    root, longer = sorted((change.old[0].word, change.new[0].word), key=len)
    if len(root) > 1 and any(longer == prefix + root for prefix in old.language.NEGATIVE_PREFIXES):
        return _denial(old, new, change.old, sure=not old.negative)
    return None


def _denial(old: Reading, new: Reading, antonyms: list[Term], *, sure: bool) -> Verdict:
    if old.tagged(Tag.HEDGE):  # "Some are late" and "Some are not late" both hold.
        return Verdict.DISTINCT
    # An active card does not rule out an inactive one, nor does opening a ticket rule out closing one.
    unspecified = any(
        side.clause.indefinite and (antonyms or not side.terms[0].predicate) for side in (old, new)
    )
    of_one_thing = all(term.predicate for term in antonyms) and not unspecified
    optional = "without" in old.words | new.words
    return _conflict(
        old, new, sure=sure and of_one_thing and not optional and old.clause.past == new.clause.past
    )


def _roles_exchanged(old: Reading, new: Reading) -> bool:
    roles = {term.concept: term.role for term in old.terms}
    changed = [{roles[term.concept], term.role} for term in new.terms if roles[term.concept] != term.role]
    # An antonym may bring its own preposition: subscribe to, unsubscribe from.
    if sum(pair in _DIRECTIONS for pair in changed) > (old.negative != new.negative):
        return True
    reordered = [term.concept for term in old.terms] != [term.concept for term in new.terms]
    same_frame = [term.role for term in old.terms] == [term.role for term in new.terms]
    return reordered and same_frame and not old.clause.symmetric


def judge_values(old: Reading, new: Reading, change: Difference, cosine: float) -> Verdict | None:
    """None unless the statements seem to give two values for one thing."""
    longest = max(len(change.old), len(change.new))
    if not (change.old and change.new) or (longest > LONGEST_VALUE and not has(change.shared, Tag.ATTRIBUTE)):
        return None
    announced = new.changed and not old.changed
    if old.negative or new.negative or old.clause.past or (new.clause.past and not announced):
        return None
    subjects = [{t.concept for t in side.clause.subject} & side.concepts for side in (old, new)]
    differing = {term.concept for term in change.old + change.new}
    if all(subjects) and differing & (subjects[0] | subjects[1]):  # "Home phone is …", "Work phone is …".
        return None
    exact = all(has([term], Tag.LITERAL, Tag.TIME) for term in change.old + change.new)
    if has(change.shared, Tag.PLACE):
        return None if has(change.old + change.new, Tag.TIME) else _judge_places(old, new, change, announced)
    if subjects[0] and subjects[0] == subjects[1]:
        single = has(old.clause.subject, Tag.ATTRIBUTE) and not has(old.clause.subject, Tag.PERSON)
        if exact or change.on_both_sides(Tag.NAME) or has(old.clause.subject, Tag.ATTRIBUTE, Tag.CHOICE):
            sure = (single or (announced and exact)) and _are_alternatives(change)
            return _conflict(old, new, sure=sure)
    if announced and (has(change.shared, Tag.ATTRIBUTE, Tag.CHOICE) or cosine >= ANNOUNCED_CHANGE):
        return Verdict.MAYBE_CONFLICT
    if exact:
        several = has(change.shared, Tag.MANY) or _in_the_topic(old, change.old[0])
        return None if several else Verdict.MAYBE_CONFLICT
    roles = [{term.role for term in side} - {""} for side in (change.old, change.new)]
    parallel = roles[0] == roles[1] and longest <= 2
    chosen = has(change.shared, Tag.CHOICE) and parallel and cosine >= RIVAL_CHOICE
    return Verdict.MAYBE_CONFLICT if chosen else None


def judge_addresses(old: Reading, new: Reading, change: Difference) -> Verdict | None:
    """Two street addresses for one home, where one is called an address and the other a place lived in or moved to."""
    places = [side.tagged(Tag.PLACE) for side in (old, new)]
    is_home = all(places) and places[0] != places[1] and places[0] | places[1] == old.language.HOME
    # "Work address is …" names more than the attribute.
    is_plain = all(
        sum(term.concept in side.concepts for term in side.clause.subject) <= 1 and not side.negative
        for side in (old, new)
    )
    is_now = all(side.changed or not side.clause.past for side in (old, new))
    is_rival = is_home and is_plain and is_now and change.on_both_sides(Tag.LITERAL)
    return Verdict.MAYBE_CONFLICT if is_rival else None


def _in_the_topic(reading: Reading, term: Term) -> bool:
    """Whether the term says which thing is meant, as the month does in 3월 청구서가 안 옴."""
    return any(each.role in ("topic", "subject") for each in reading.terms[reading.terms.index(term) :])


def _judge_places(old: Reading, new: Reading, change: Difference, announced: bool) -> Verdict:
    """One place may lie inside the other, so only another city, an announced move or another street address is sure."""
    named = all(has([term], Tag.NAME, Tag.LITERAL) for term in change.old + change.new)
    street = has(old.clause.subject, Tag.ATTRIBUTE) and all(
        has(side, Tag.LITERAL) and has(side, Tag.NAME) for side in (change.old, change.new)
    )
    cities = all(
        "".join(term.word for term in side) in old.language.CITIES for side in (change.old, change.new)
    )
    sure = (
        named and (announced or street or cities) and not old.tagged(Tag.TIME) and _are_alternatives(change)
    )
    return _conflict(old, new, sure=sure and "with" not in {term.role for term in change.old + change.new})


def _are_alternatives(change: Difference) -> bool:
    """Whether the values are of one kind, and neither is a short form of the other, as Dan is of Daniel."""
    if any(a.word in b.word or b.word in a.word for a in change.old for b in change.new if a.word.isalpha()):
        return False
    kinds = [{tag for term in side for tag in term.tags} for side in (change.old, change.new)]
    return kinds[0] == kinds[1] and bool(kinds[0] & {Tag.NAME, Tag.LITERAL, Tag.TIME})


def name_two_things(old: Reading, new: Reading) -> bool:
    """Whether each is about its own numbered thing, such as order 4412 and order 4413."""
    one, other = identifiers(old), identifiers(new)
    singling = Tag.ATTRIBUTE, Tag.PLACE  # "Default card ends in 1188" gives a value.
    return bool(one - other and other - one) and not old.tagged(*singling) & new.tagged(*singling)


def identifiers(reading: Reading) -> set[str]:
    found = {term.word for term in reading.terms if {Tag.LABEL, Tag.LITERAL} <= term.tags}
    for label, term in pairwise(reading.terms):
        bare_number = Tag.LITERAL in term.tags and term.word == term.concept and term.role not in ("on", "at")
        if Tag.LABEL in label.tags and bare_number and [label] != reading.clause.subject[-1:]:
            found.add(term.word)
    return found


def _conflict(old: Reading, new: Reading, *, sure: bool) -> Verdict:
    certain = sure and all(side.one_sentence and not side.tagged(Tag.ADDITION) for side in (old, new))
    return Verdict.CONFLICT if certain else Verdict.MAYBE_CONFLICT
