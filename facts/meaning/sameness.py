"""Whether two texts differ only on the surface."""

from facts.meaning import lexicon
from facts.meaning.parts import Wording
from facts.meaning.reading import Reading
from facts.meaning.words import korean


def same_wording(old: Reading, new: Reading) -> bool:
    matched = any(_match(one, other) for one in old.wordings for other in new.wordings)
    return matched and not _person_recast(old, new)


def _person_recast(old: Reading, new: Reading) -> bool:
    """아들은 좋아함 is not 아들을 좋아함, and 친구가 선물을 삼 is not 친구 선물을 삼."""
    transitive = any(term.role == "object" for term in old.terms + new.terms)
    for index, (one, other) in enumerate(zip(old.terms, new.terms, strict=False)):
        roles, animate = {one.role, other.role}, one.concept in lexicon.ANIMATE
        if roles == {"topic", "object"} and (animate or _may_be_a_name(one.concept)):
            return True
        may_own_the_next = transitive or (animate and index < len(old.terms) - 2)
        if may_own_the_next and (roles == {"subject", ""} or (animate and roles == {"topic", ""})):
            return True
    return False


def _may_be_a_name(word: str) -> bool:
    if lexicon.known(word):
        return False
    return word.endswith(("씨", "님")) or (len(word) == 3 and word[0] in korean.SURNAMES)


def _space_moved(one: Wording, other: Wording) -> bool:
    """A space may come or go, but one that moves makes other words: 아버지가 방에, 아버지 가방에."""
    ours, theirs = one.spaces - other.spaces, other.spaces - one.spaces
    return any({place - 1, place + 1} & theirs for place in ours)


def _article_exchanged(one: Wording, other: Wording) -> bool:
    """A note may leave an article out, but "an owner" is not "the owner"."""
    return any(other.articles.get(place, article) != article for place, article in one.articles.items())


def _match(one: Wording, other: Wording) -> bool:
    if one.letters == other.letters:
        return bool(one.letters) and not _space_moved(one, other) and not _article_exchanged(one, other)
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
