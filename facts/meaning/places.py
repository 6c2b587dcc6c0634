"""Whether two places are surely not one inside the other."""

from facts.meaning import lexicon, tokens
from facts.meaning.parts import Shape, Term
from facts.meaning.words import places as words

Place = tuple[Term, ...]

_CITY_ENDINGS = ("특별시", "광역시", "시")


def _key(name: str) -> str:
    return "".join(tokens.term(word, name=True).key for word in name.split("_"))


_LEVELS = {_key(name): level for level, names in words.LEVELS.items() for name in names}
_LEVELS |= dict.fromkeys(words.CITIES, "city")
_ALIASES = {_key(alias): _key(name) for alias, name in words.ALIASES.items()}
_PARTS = {_key(word): word for word in words.PARTS}
_QUARTERS = {_key(word) for word in words.QUARTERS}


def exclusive(one: Place, other: Place, *, homes: bool = False) -> bool:
    """Places of one level exclude each other. Among `homes`, an unlisted proper name counts as a town."""
    first, second = _name(one), _name(other)
    if first == second or ((not is_listed(one) or not is_listed(other)) and _resemble(first, second)):
        return False
    levels = {_level(place) or ("city" if homes and _is_proper(place) else "") for place in (one, other)}
    return len(levels) == 1 and "" not in levels


def is_listed(place: Place) -> bool:
    return _name(place) in _LEVELS


def is_common(place: Place) -> bool:
    """Korean has no capitals to tell a name from a kind of place."""
    return place[-1].key in words.COMMON or place[-1].concept in lexicon.BROAD_PLACES | lexicon.PEOPLE


def _resemble(first: str, second: str) -> bool:
    return first in second or second in first


def _name(place: Place) -> str:
    name = "".join(term.key for term in place)
    shortened = (name.removesuffix(ending) for ending in _CITY_ENDINGS)
    return next((city for city in shortened if city in words.CITIES), _ALIASES.get(name, name))


def _level(place: Place) -> str:
    if is_listed(place):
        return _LEVELS[_name(place)]
    last = place[-1].key
    if len(place) > 1 and last in _PARTS:
        return _PARTS[last]
    if ending := next((e for e in words.ENDINGS if last.endswith(e) and len(last) > len(e) + 1), ""):
        return ending
    if len(place) > 1 and place[0].key in _QUARTERS and is_listed(place[1:]):
        return f"part of {_name(place[1:])}"
    # English names the smallest place first, and Korean last.
    smallest = place[:1] if last.isascii() else place[-1:]
    return _LEVELS.get(_name(smallest), "")


def _is_proper(place: Place) -> bool:
    last = place[-1]
    if is_common(place):
        return last.key.isascii() and len(place) > 1 and is_listed(place[-1:])
    if last.key.isascii():
        return last.shape is Shape.NAME or (place[0].shape is Shape.NAME and is_listed(place[-1:]))
    unqualified = len(place) == 1 or is_listed(place[:1])
    return unqualified and last.role in ("in", "from") and not lexicon.known(last.key)
