"""The types and relationships that the network knows."""

from functools import cache

NAMED = ("person", "org", "city", "place", "product", "order", "ticket", "date", "allergen")
# What a pronoun can stand for. "She" is `someone`; "it" and "the company" are `something`.
PRONOUNS = {"someone": ("person",), "something": ("org", "product", "order", "ticket")}
TYPES = (*NAMED, *PRONOUNS)
TAGS = ("outside", "inside", *TYPES)  # A mention's first unit has its type.

PEOPLE, PLACES = ("person",), ("city", "place")
ENDS = {
    "works_at": (PEOPLE, ("org",)),
    "lives_in": (PEOPLE, PLACES),
    "belongs_to": (("order", "ticket", "product"), ("person", "org")),
    "located_in": (("org", *PLACES), PLACES),
    "part_of": (("org", "product"), ("org", "product")),
    "reports_to": (PEOPLE, PEOPLE),
    "owns": (("person", "org"), ("org", "product")),
    "bought": (("person", "org"), ("org", "product")),
    "makes": (("org",), ("product",)),
    "married_to": (PEOPLE, PEOPLE),
    "parent_of": (PEOPLE, PEOPLE),
    "sibling_of": (PEOPLE, PEOPLE),
    "studied_at": (PEOPLE, ("org",)),
    "born_in": (PEOPLE, PLACES),
    "founded": (PEOPLE, ("org",)),
    "allergic_to": (PEOPLE, ("allergen",)),
    "member_of": (("person", "org"), ("org",)),
    "delivered_on": (("order",), ("date",)),
    "contains": (("order",), ("product",)),
    "supplies": (("org",), ("org",)),
}
SYMMETRIC = ("married_to", "sibling_of")
# Of two mentions in the order of the text. With ^, the second is the subject.
LABELS = ("none", *ENDS, *(f"^{name}" for name in ENDS if name not in SYMMETRIC))


@cache
def fits(label: str, first: str, second: str) -> bool:
    """Whether mentions of these types can be related so."""
    if label == "none":
        return True
    types = (second, first) if label.startswith("^") else (first, second)
    return all(
        not set(PRONOUNS.get(type_, [type_])).isdisjoint(allowed)
        for type_, allowed in zip(types, ENDS[label.removeprefix("^")], strict=True)
    )
