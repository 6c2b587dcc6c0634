"""Which of one scope's facts consolidation would fold or merge. It changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from facts.embedding.embedders import Vectors
from facts.meaning import Verdict
from facts.models import Fact
from facts.patterns import is_korean
from facts.restatement import DATED_KINDS, by_wording, judge
from facts.search.matrix import closest

RELATED = 0.86
CANDIDATES = 40
MAX_WORDINGS = 5
MAX_MEMBER_CHARACTERS = 400
MIN_RECURRENCES = 3


@dataclass
class Plan:
    folds: list[tuple[Fact, Fact, float]] = field(default_factory=list)  # Kept, duplicate, cosine.
    groups: list[list[Fact]] = field(default_factory=list)


def plan(facts: Sequence[Fact], vectors: Vectors, threshold: float) -> Plan:
    """`facts` are oldest first, one for each row of `vectors`."""
    cosines = vectors @ vectors.T
    result, taken = Plan(), set()
    for row, fact in enumerate(facts):
        for other in [] if row in taken else closest(cosines[row], CANDIDATES, threshold):
            cosine = float(cosines[row, other])
            if (
                other > row
                and other not in taken
                and judge(fact, facts[other], cosine, threshold) == Verdict.SAME
            ):
                result.folds.append((fact, facts[other], cosine))
                taken.add(other)
    for row, fact in enumerate(facts):
        if row not in taken and is_mergeable(fact):
            group = [row]
            for other in closest(cosines[row], CANDIDATES, RELATED):
                if other != row and other not in taken and joins(other, group, facts, cosines):
                    group.append(other)
            if len(group) >= (MIN_RECURRENCES if fact.kind in DATED_KINDS else 2):
                result.groups.append([facts[member] for member in sorted(group)])
                taken.update(group)
    return result


def is_mergeable(fact: Fact) -> bool:
    """A key, an expiry, a date, a closing or a summary of its own belongs to one fact, and could not be shared."""
    has_own_summary = fact.searchable != fact.content
    is_timed = fact.expires_at or fact.ends_on or fact.due_on or fact.closed_at
    return not (fact.key or is_timed or has_own_summary or len(fact.content) > MAX_MEMBER_CHARACTERS)


def joins(row: int, group: list[int], facts: Sequence[Fact], cosines: Vectors) -> bool:
    """Whether the fact is related to every member, and contradicts none."""
    fact, like = facts[row], facts[group[0]]
    alike = (fact.kind, fact.matter, fact.metadata, is_korean(fact.content)) == (
        like.kind,
        like.matter,
        like.metadata,
        is_korean(like.content),
    )
    if (
        not (alike and is_mergeable(fact))
        or len({facts[each].digest for each in (*group, row)}) > MAX_WORDINGS
    ):
        return False
    return all(
        cosines[row, each] >= RELATED
        and by_wording(facts[each], fact, float(cosines[row, each]), 0)
        not in (Verdict.CONFLICT, Verdict.MAYBE_CONFLICT)
        for each in group
    )
