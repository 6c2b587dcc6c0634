"""Whether two places are surely not one inside the other."""

from facts.meaning.parts import Term
from facts.meaning.words.places import CITIES

_CITY_ENDINGS = ("특별시", "광역시", "시")
_DIVISIONS = ("구", "군", "동")


def exclusive(one: tuple[Term, ...], other: tuple[Term, ...]) -> bool:
    first, second = _name(one), _name(other)
    return first != second and _level(first) == _level(second) != ""


def _name(place: tuple[Term, ...]) -> str:
    name = "".join(term.key for term in place)
    shortened = (name.removesuffix(ending) for ending in _CITY_ENDINGS)
    return next((city for city in shortened if city in CITIES), name)


def _level(name: str) -> str:
    if name in CITIES:
        return "city"
    return name[-1] if len(name) in (3, 4) and name.endswith(_DIVISIONS) else ""
