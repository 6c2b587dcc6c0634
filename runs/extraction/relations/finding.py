"""From statements to triples: the network finds mentions and relations, and each mention gets an id."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import datetime

from facts.dates import periods
from graphs import names
from runs.extraction.relations import network
from runs.extraction.relations.network import SPEAKER, Mention
from runs.extraction.relations.schema import NAMED, PRONOUNS, fits
from runs.extraction.relations.units import Units, vectors
from runs.extraction.types import CUSTOMER, Relation, Statement
from spaces.masking import PLACEHOLDER

AT_ONCE = 24
NAME_WORDS, NAME_UNITS, NAME_CHARACTERS = 4, 12, 100
PLURAL = re.compile(r"(?<=[cs]h)es$|(?<=o)es$|(?<![sui])s$")

Known = Mapping[str, Collection[str]]  # By folded key or alias, the ids of a space's entities.
Entity = tuple[str, str]  # The type that the network gave it, and its id.


def find(
    statements: Sequence[Statement], moment: datetime, look_up: Callable[[set[str]], Known]
) -> Iterator[list[Relation]]:
    """The relations of each statement, in order."""
    model, linker = network.load(), Linker(moment)
    for start in range(0, len(statements), AT_ONCE):
        some = statements[start : start + AT_ONCE]
        read = [Units.of(lead_in(each) + unicodedata.normalize("NFKC", each.text)) for each in some]
        candidates = [
            {stretch: spellings(units.words(*stretch)) for stretch in units.stretches(NAME_WORDS, NAME_UNITS)}
            for units in read
        ]
        known = look_up({key for each in candidates for keys in each.values() for key in keys})
        for statement, units, rows, keys in zip(some, read, vectors(read), candidates, strict=True):
            types = {at: names.split(ids[0])[0] for at in keys if (ids := ids_of(keys[at], known))}
            states = model.states(rows, units.features(statement.by_customer, types))
            own = len(lead_in(statement))
            mentions = [each for each in model.mentions(states) if units.spans[each.start][0] >= own]
            entities = linker.link(units, mentions, known, statement.follows)
            found = (
                related(entities[pair.first], model.label(states, pair), entities[pair.second])
                for pair in network.pairs(mentions)
                if pair.first in entities and pair.second in entities
            )
            yield list(dict.fromkeys(filter(None, found)))


def lead_in(statement: Statement) -> str:
    return f"{statement.question} → " if statement.question else ""


def related(first: Entity, label: str, second: Entity) -> Relation | None:
    if label == "none" or first[1] == second[1] or not fits(label, first[0], second[0]):
        return None
    subject, object_ = (second, first) if label.startswith("^") else (first, second)
    return Relation(subject[1], label.removeprefix("^"), object_[1])


def spellings(name: str) -> set[str]:
    return {names.fold(joint.join(name.split())) for joint in ("", "_", "-")}


def ids_of(keys: Collection[str], known: Known) -> list[str]:
    return sorted({entity for key in keys for entity in known.get(key, ())})


class Linker:
    """Gives mentions their ids, and remembers enough of a text for its pronouns and short names."""

    def __init__(self, moment: datetime) -> None:
        self.moment = moment
        self.topics: dict[str, Entity] = {}  # By kind of pronoun.
        self.full_names: defaultdict[tuple[str, str], set[str]] = defaultdict(set)

    def link(
        self, units: Units, mentions: Sequence[Mention], known: Known, follows: bool
    ) -> dict[Mention, Entity]:
        """A pronoun means the first that fits in its own sentence, or else in the one before."""
        entities, topics = {SPEAKER: ("person", CUSTOMER)}, dict[str, Entity]()
        earlier = self.topics if follows else {}
        masks = [match.span() for match in PLACEHOLDER.finditer(units.text)]
        for mention in mentions:
            left, right = units.spans[mention.start][0], units.spans[mention.end - 1][1]
            name = units.text[left:right]
            if mention.type in PRONOUNS:
                entity = topics.get(mention.type) or earlier.get(mention.type)
            elif mention.type == "person" and name.islower() and not units.text.islower():
                entity = None  # Whoever writes "I have essays to mark" would have written "Mark".
            elif is_name(name, units.text[left - 1 : left]) and not any(
                start < right and left < end for start, end in masks
            ):
                entity = mention.type, self.id_of(mention.type, name, known)
            else:
                entity = None
            if entity:
                entities[mention] = entity
                topics = {kind: entity for kind, types in PRONOUNS.items() if entity[0] in types} | topics
        self.topics = topics
        return entities

    def id_of(self, type_: str, name: str, known: Known) -> str:
        days = periods(name, self.moment, looks_back=True) if type_ == "date" else []
        if days and days[0].first == days[0].last:
            return f"date:{days[0].first}"
        words = name.lower().split()
        key = "_".join(words)
        if type_ == "allergen":
            key = PLURAL.sub("", re.sub("ies$", "y", key))
        if len(longer := self.full_names.get((type_, key), set())) == 1:
            return next(iter(longer))
        entity = existing(type_, name, ids_of(spellings(name), known)) or f"{type_}:{key}"
        if type_ in ("person", "org") and len(words) > 1:
            for word in {words[0], words[-1]} if type_ == "person" else {words[0]}:
                self.full_names[type_, word].add(entity)
        return entity


def is_name(text: str, before: str) -> bool:
    """A name may end inside a Korean word, but never starts inside one."""
    if before.isalpha() and text[0].isalpha():
        return False
    return len(text) <= NAME_CHARACTERS and text[0].isalnum() and text.isprintable()


def existing(type_: str, name: str, ids: Sequence[str]) -> str | None:
    """The one entity that is meant. A space may say `company` for `org`, but `room:42` is not order 42."""
    same = [each for each in ids if names.split(each)[0] == type_]
    others = [
        each
        for each in ids
        if names.split(each)[0] not in NAMED or {type_, names.split(each)[0]} == {"city", "place"}
    ]
    fitting = same or ([] if name.isdigit() else others)
    return fitting[0] if len(fitting) == 1 else None
