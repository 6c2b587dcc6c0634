"""A run's memories as a graph stores them: with the relations that its sentences state."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

from facts.dates import resolve
from graphs import names
from graphs.queries.visibility import Visibility
from runs.extraction.relations import finding
from runs.extraction.types import CUSTOMER, Extraction, Memory, Relation, Transcript
from runs.extraction.unwanted import RESEMBLES, resemblance
from spaces.access import Grant
from spaces.queries.scopes import readable
from spaces.scopes import is_shared
from spaces.values import Labels

SENSITIVE = ("allergic_to",)


def owner_entity(scope: Labels) -> str:
    """The id that CUSTOMER stands for. A shared scope has none."""
    labels = sorted(scope.items(), key=lambda label: label[0] != "customer")
    return next((f"{key}:{value}" for key, value in labels if key != "agent"), "")


def known(visibility: Visibility, keys: set[str]) -> finding.Known:
    """Entities that were merged count as one."""
    entities, aliases = visibility.entities.filter(key__in=keys), visibility.aliases.filter(key__in=keys)
    rows = [*entities.values_list("key", "node"), *aliases.values_list("key", "entity__node")]
    faces, found = visibility.faces({node for _key, node in rows}), defaultdict(set)
    for key, node in rows:
        if node in faces:
            found[key].add(faces[node].entity)
    return found


def with_relations(grant: Grant, scope: Labels, transcript: Transcript, found: Extraction) -> list[Memory]:
    """A relation goes with the memory that states it. A sentence that was not kept becomes one for its sake."""
    # Not `Visibility.of`, with which staff would link a shared document to what customers hold in private.
    visibility = Visibility(grant.space, list(readable(grant, scope).values_list("id", flat=True)))
    memories = list(found.memories)
    positions = {each.quote: at for at, each in enumerate(memories) if not each.is_summary}
    added = []
    related = finding.find(found.statements, transcript.ended_at, partial(known, visibility))
    for statement, relations in zip(found.statements, related, strict=True):
        kept, rest = [quote for quote in statement.passages if quote in positions], []
        for relation in relations:
            if is_shared(scope) and CUSTOMER in (relation.subject, relation.object):
                continue
            if quote := next(
                (each for each in kept if len(statement.passages) == 1 or names_end(each, relation)), None
            ):
                memory = memories[positions[quote]]
                memories[positions[quote]] = replace(
                    memory,
                    relations=(*memory.relations, relation),
                    sensitive=memory.sensitive or relation.relationship in SENSITIVE,
                )
            else:
                rest.append(relation)
        if rest:
            sensitive = statement.sensitive or any(each.relationship in SENSITIVE for each in rest)
            content = resolve(statement.text, transcript.ended_at)
            # "My order 4412 is late" will not stay true, though the order stays theirs.
            added.append(
                Memory(
                    content,
                    statement.quote,
                    "fact",
                    0.5,
                    rest,
                    sensitive,
                    only_relations=statement.by_customer,
                )
            )
    scores = resemblance([each.content for each in added], transcript.never_remember)
    return memories + [each for each, score in zip(added, scores, strict=True) if score < RESEMBLES]


def names_end(quote: str, relation: Relation) -> bool:
    end = relation.subject if relation.object == CUSTOMER else relation.object
    return names.fold(names.default_name(end)) in names.fold(quote)
