"""The guard before a fold: whether two texts differ only on the surface."""

from facts.meaning.language import Wording
from facts.meaning.reading import Reading


def same_wording(old: Reading, new: Reading) -> bool:
    return any(_match(one, other) for one in old.wordings for other in new.wordings)


def _match(one: Wording, other: Wording) -> bool:
    if one.letters == other.letters:
        return bool(one.letters) and not _space_moved(one, other)
    changes = _optional_changes(one, other)
    return changes is not None and _roles_survive(changes)


def _space_moved(one: Wording, other: Wording) -> bool:
    """A space may come or go, but one that moves makes other words: "an ice cream", "a nice cream"."""
    ours, theirs = one.spaces - other.spaces, other.spaces - one.spaces
    return any({place - 1, place + 1} & theirs for place in ours)


def _optional_changes(one: Wording, other: Wording) -> list[tuple[str, str]] | None:
    """The two roles in each place where optional letters differ, or None if any other letter does."""
    changes = []
    i = j = 0
    while i < len(one.letters) and j < len(other.letters):
        if one.letters[i] == other.letters[j]:
            i, j = i + 1, j + 1
            continue
        roles = one.optional.get(i, ""), other.optional.get(j, "")
        if not any(roles):
            return None
        changes.append(roles)
        i, j = i + bool(roles[0]), j + bool(roles[1])
    return changes if one.letters[i:] == other.letters[j:] else None


def _roles_survive(changes: list[tuple[str, str]]) -> bool:
    """A marker may be left out, and a subject or object may become the topic. No role may move to another noun."""
    exchanged = [set(roles) for roles in changes if all(roles)]
    if any(roles not in ({"topic", "subject"}, {"topic", "object"}) for roles in exchanged):
        return False
    lost, gained = ({roles[side] for roles in changes} - {"", "topic"} for side in (0, 1))
    return not lost & gained and len(exchanged) + bool(lost and gained) < 3
