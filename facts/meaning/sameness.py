"""Whether two texts differ only on the surface."""

from facts.meaning import lexicon
from facts.meaning.parts import Wording
from facts.meaning.reading import Reading


def same_wording(old: Reading, new: Reading) -> bool:
    matched = any(_match(one, other) for one in old.wordings for other in new.wordings)
    return matched and not _person_recast(old, new)


def _person_recast(old: Reading, new: Reading) -> bool:
    """A thing as topic is still the object, but 아들은 좋아함 is not 아들을 좋아함."""
    pairs = zip(old.terms, new.terms, strict=False)
    return any(a.concept in lexicon.PEOPLE and {a.role, b.role} == {"topic", "object"} for a, b in pairs)


def _match(one: Wording, other: Wording) -> bool:
    if one.letters == other.letters:
        return bool(one.letters)
    if not one.particles and not other.particles:
        return False
    changes = _particle_changes(one, other)
    return changes is not None and _roles_survive(changes)


def _particle_changes(one: Wording, other: Wording) -> list[tuple[str, str]] | None:
    """The roles in each place where the particles differ, or None if anything else does."""
    changes = []
    i = j = 0
    while i < len(one.letters) and j < len(other.letters):
        if one.letters[i] == other.letters[j]:
            i, j = i + 1, j + 1
            continue
        roles = one.particles.get(i, ""), other.particles.get(j, "")
        if not any(roles):
            return None
        changes.append(roles)
        i, j = i + bool(roles[0]), j + bool(roles[1])
    return changes if one.letters[i:] == other.letters[j:] else None


def _roles_survive(changes: list[tuple[str, str]]) -> bool:
    """A particle may be dropped or become a topic, but no role may pass from one noun to another."""
    if any(all(roles) and ("topic" not in roles or "genitive" in roles) for roles in changes):
        return False
    lost, gained = ({roles[side] for roles in changes} - {"", "topic"} for side in (0, 1))
    return not lost & gained and sum(all(roles) for roles in changes) + bool(lost and gained) < 3
