from collections import Counter, defaultdict
from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from facts.actions.reconciling import Advice, Reconciler
from facts.actions.writing import Batch, Writer, Written, commit
from facts.candidates import NewFact
from facts.inputs import FactInput
from facts.models import Fact, Handling, Outcome, Write
from graphs import names
from graphs.actions.resolving import Directory, Mention
from graphs.actions.suggesting import suggest
from graphs.inputs import Declaration, Triple
from graphs.models import Alias, Edge, Entity
from graphs.queries.visibility import included, live_edges
from spaces.access import WRITERS, Grant
from spaces.errors import Invalid
from spaces.journal import Journal, extend
from spaces.locks import lock_labels
from spaces.masking import PLACEHOLDER
from spaces.models import Event, Space
from spaces.scopes import digest


def require_index(grant: Grant) -> None:
    grant.require(WRITERS)
    if grant.space.form == Space.Form.WIKI:
        raise Invalid(_("A wiki holds notes. Write entities and triples to a graph or vector space."))


def write_triples(
    grant: Grant, inputs: Sequence[FactInput], event: Event | None = None, once: bool = False
) -> tuple[list[Written], Event]:
    """As `write`, for triples and any plain facts among them."""
    return commit(GraphBatch(grant, inputs, once), event)


def mentions(inputs: Sequence[FactInput]) -> list[Mention]:
    return [
        (each.scope, end)
        for each in inputs
        if isinstance(each, Triple)
        for end in (each.subject, each.object)
    ]


class GraphBatch(Batch):
    def __init__(
        self,
        grant: Grant,
        inputs: Sequence[FactInput],
        once: bool = False,
        approve_first: bool = False,
        advice: Sequence[Advice] = (),
    ) -> None:
        require_index(grant)
        inputs = [each.model_copy(update={"scope": grant.write_scope(each.scope)}) for each in inputs]
        directory = Directory(grant.space, mentions(inputs))
        super().__init__(grant, [worded(each, directory) for each in inputs], once, approve_first, advice)

    def writer(self, journal: Journal) -> Writer:
        return GraphWriter(self, journal)


def worded(given: FactInput, directory: Directory) -> FactInput:
    if not isinstance(given, Triple) or given.content:
        return given
    subject, object_ = (directory.name(given.scope, end) for end in (given.subject, given.object))
    return given.model_copy(update={"content": f"{subject} {given.relationship.replace('_', ' ')} {object_}"})


class GraphWriter(Writer):
    """A triple is the same as another if it has the same ends, whatever its words."""

    def __init__(self, batch: Batch, journal: Journal) -> None:
        super().__init__(batch, journal)
        self.directory = Directory.kept(self.space, mentions(batch.inputs))
        self.edges = {n: self.edge(each) for n, each in enumerate(batch.inputs) if isinstance(each, Triple)}
        self.directory.save()
        self.single_valued = {names.relationship(name) for name in self.space.single_valued}
        self.rivals = self.stored_rivals()
        self.excluded = self.excluded_ends()

    def fingerprint(self, given: FactInput) -> UUID:
        """A triple's words follow its entities' names, which may have changed since it was last imported."""
        return super().fingerprint(
            given.model_copy(update={"content": ""}) if isinstance(given, Triple) else given
        )

    def save(self) -> list[Written]:
        results = super().save()
        Edge.objects.bulk_create([edge for edge in self.edges.values() if edge.pk])
        suggest(self.journal, self.directory)
        return results

    def edge(self, triple: Triple) -> Edge:
        scope = self.scopes[digest(triple.scope)]
        subject, object_ = (self.directory.resolve(scope, end) for end in (triple.subject, triple.object))
        return Edge(
            space=self.space,
            scope=scope,
            subject=subject,
            relationship=triple.relationship,
            object=object_,
        )

    def stored_rivals(self) -> dict[tuple[int, str, str], list[Edge]]:
        rivals: dict[tuple[int, str, str], list[Edge]] = defaultdict(list)
        nodes = {edge.subject.node for edge in self.edges.values() if edge.relationship in self.single_valued}
        subjects = self.space.entities.filter(node__in=nodes)
        stored = live_edges().filter(
            subject__in=subjects, relationship__in=self.single_valued, scope__in=self.scopes.values()
        )
        for edge in stored.select_related("subject", "object", "fact__scope").order_by("fact_id"):
            rivals[edge.scope_id, edge.subject.node, edge.relationship].append(edge)
        return rivals

    def excluded_ends(self) -> set[Entity]:
        ids = [end.pk for edge in self.edges.values() for end in (edge.subject, edge.object) if end.excluded]
        return set(Entity.objects.filter(~included(), id__in=ids))

    def new_fact(self, number: int, write: Write) -> NewFact:
        new = super().new_fact(number, write)
        if edge := self.edges.get(number):
            new.fact.digest = digest([edge.subject.pk, edge.relationship, edge.object.pk])
            new.fact.handling = Handling.LITERAL
        return new

    def land(self, reconciler: Reconciler, number: int, write: Write) -> Fact:
        if not (edge := self.edges.get(number)):
            return super().land(reconciler, number, write)
        siblings = self.rivals[edge.scope_id, edge.subject.node, edge.relationship]
        rivals = [each.fact for each in reversed(siblings) if each.object.node != edge.object.node]
        is_pruned = edge.subject in self.excluded or edge.object in self.excluded
        fact = reconciler.land(number, write, rivals, is_pruned)
        if fact.wording_id == write.pk:
            edge.fact = fact
            if edge.relationship in self.single_valued:
                siblings.append(edge)
        return fact


def declare(
    grant: Grant, declarations: Sequence[Declaration], event: Event | None = None
) -> tuple[list[tuple[Entity, Outcome]], Event]:
    """Name entities, and add to their aliases and attributes. Each scope changes only its own record."""
    require_index(grant)
    declarations = [admit(grant, each) for each in declarations]
    with extend(event or Event(space=grant.space, actor=grant.actor, verb="declare")) as journal:
        scopes = lock_labels(grant.space, (each.scope for each in declarations))
        directory = Directory(grant.space, ((each.scope, each.entity) for each in declarations))
        rows = [directory.own(scopes[digest(each.scope)], each.entity) for each in declarations]
        directory.save()
        known = set(Alias.objects.filter(entity__in=rows, undone=False).values_list("entity_id", "key"))
        journal.reserve(sum(len(each.aliases) + 1 for each in declarations), Alias)
        results = [
            (row, describe(journal, row, each, known)) for row, each in zip(rows, declarations, strict=True)
        ]
        suggest(journal, directory, [row for row in rows if "skeleton" in journal.before.get(row, {})])
        journal.count(Counter(str(outcome) for _row, outcome in results))
        if event is None and len(scopes) == 1:
            (journal.event.scope,) = scopes.values()
    return results, journal.event


def admit(grant: Grant, given: Declaration) -> Declaration:
    """Aliases are identity and are not masked. A mask's placeholder would make strangers one entity."""
    given = grant.masked(given, "name", "attributes")
    name = "" if PLACEHOLDER.search(given.name) else given.name
    aliases = [alias for alias in given.aliases if not PLACEHOLDER.search(alias)]
    return given.model_copy(
        update={"scope": grant.write_scope(given.scope), "name": name, "aliases": aliases}
    )


def describe(journal: Journal, row: Entity, given: Declaration, known: set[tuple[int, str]]) -> Outcome:
    name = given.name.strip() or row.name
    before = (row.declared, row.name, row.attributes, len(known))
    journal.change(
        row,
        declared=True,
        name=name,
        skeleton=names.skeleton(name),
        attributes=row.attributes | given.attributes,
    )
    for text in (name, *given.aliases):
        if (row.pk, key := names.fold(text)) not in known:
            known.add((row.pk, key))
            journal.add(Alias(space=journal.space, scope=row.scope, entity=row, text=text.strip(), key=key))
    if before == (row.declared, row.name, row.attributes, len(known)):
        return Outcome.SEEN
    return Outcome.FOLDED if before[0] else Outcome.CREATED
