"""The tools that an agent's model may call, over MCP or its own function calling.

No tool takes a scope. That comes from the key, a header or the run, so a model can never choose one.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from facts.actions.recalling import log_walk
from facts.actions.writing import Batch, commit
from facts.inputs import FactInput, Question
from facts.models import Kind
from graphs.actions.writing import GraphBatch
from graphs.inputs import Name, Triple
from graphs.queries import answers, entities, walks
from graphs.queries.neighbours import neighbours
from graphs.queries.visibility import Visibility
from runs import corrections
from runs.actions.context import context
from runs.extraction.types import CUSTOMER
from runs.extraction.unwanted import RESEMBLES, resemblance
from runs.models import Agent
from runs.queries.agents import Attached, attachments, home
from runs.queries.relations import owner_entity
from runs.queries.runs import scope_in_run
from spaces import values
from spaces.access import Grant
from spaces.errors import Forbidden, Invalid, NotFound
from spaces.models import Space
from spaces.queries.opt_outs import is_opted_out, unpinned

RESULTS = 50
MOST_TRIPLES = 20
End = Annotated[Name, Field(description=f"An id as type:key, such as org:acme. The user is {CUSTOMER}.")]
EntityName = Annotated[Name, Field(description="An id such as person:alice, or a name.")]


@dataclass(frozen=True)
class Caller:
    agent: Agent
    scope: values.Labels
    run: str | None
    dry_run: bool

    @classmethod
    def of(cls, agent: Agent, labels: values.Labels, run: str | None) -> "Caller":
        started = scope_in_run(agent.actor, labels, run)
        return cls(agent, started.scope, run, started.is_draft)


class Remember(BaseModel):
    content: Annotated[values.Content, Field(description="One fact, in a sentence that stands alone.")]
    kind: Kind = Kind.FACT
    importance: Annotated[values.Share, Field(description="From 0, trivia, to 1, safety.")] = 0.5


class Stated(BaseModel):
    subject: End
    relationship: Annotated[Name, Field(description="Such as works_at, lives_in or belongs_to.")]
    object: End


class RememberInGraph(Remember):
    triples: Annotated[
        list[Stated],
        Field(
            max_length=MOST_TRIPLES, description="The relations between named things that the fact states."
        ),
    ] = []


class Recall(BaseModel):
    query: Annotated[values.Query, Field(description="What you need to know. Empty gives the newest.")] = ""
    limit: values.Limit = 10


class FindEntity(BaseModel):
    name: EntityName


class ListNeighbours(BaseModel):
    entity: EntityName
    relationship: values.Line = ""


class FollowPath(BaseModel):
    start: EntityName
    path: Annotated[list[Name], Field(min_length=1, max_length=walks.MAX_STEPS)]


class FindPath(BaseModel):
    start: EntityName
    end: EntityName


def remember(caller: Caller, given: Remember) -> dict[str, Any]:
    fact = values.parse(
        FactInput, given.model_dump(exclude={"triples"}) | {"scope": caller.scope, "run": caller.run}
    )
    if is_opted_out(caller.scope):
        return {"id": None, "outcome": "dropped"}
    if resemblance([given.content], caller.agent.never_remember)[0] >= RESEMBLES:
        return {"id": None, "outcome": "dropped"}
    if isinstance(given, RememberInGraph) and given.triples:
        return remember_triples(caller, fact, given.triples)
    attached = home(attachments(caller.agent))
    (written,), _event = commit(
        Batch(replace(attached.grant, dry_run=caller.dry_run), [fact], approve_first=attached.approve_first)
    )
    return {"id": written.fact.pk, "outcome": str(written.outcome)}


def remember_triples(caller: Caller, fact: FactInput, triples: list[Stated]) -> dict[str, Any]:
    """The first carries the fact's words; any others are worded from their ends."""
    attached = home([each for each in attachments(caller.agent) if is_graph(each)])
    grant = replace(attached.grant, dry_run=caller.dry_run)
    person, fields, inputs = (
        owner_entity(grant.read_scope(caller.scope)),
        fact.model_dump(exclude_unset=True),
        [],
    )
    for triple in triples:
        if not person and CUSTOMER in (triple.subject, triple.object):
            raise Invalid(_("This call's scope names nobody, so %s stands for no one.") % CUSTOMER)
        ends = {name: person if end == CUSTOMER else end for name, end in triple}
        inputs.append(values.parse(Triple, fields | ends))
        fields.pop("content", None)
    written, _event = commit(GraphBatch(grant, inputs, approve_first=attached.approve_first))
    results = [{"id": each.fact.pk, "outcome": str(each.outcome)} for each in written]
    return results[0] | {"triples": results}


def recall(caller: Caller, given: Recall) -> dict[str, Any]:
    question = Question(query=given.query, limit=given.limit, scope=caller.scope, run=caller.run)
    # A model that asks is answered even with what it was briefed, or it would conclude that nothing is known.
    found = context(caller.agent, question, repeat_briefing=True, with_ids=True)
    ids = [item["id"] for item in found["items"]]
    return {"text": found["text"] or "Nothing is remembered about that.", "ids": ids}


def is_graph(attached: Attached) -> bool:
    return attached.grant.space.form == Space.Form.GRAPH


def graphs_of(agent: Agent) -> list[Grant]:
    return [each.grant for each in attachments(agent) if is_graph(each)]


def in_graphs(look: Callable[[Visibility, Any], dict[str, Any]]) -> Callable[[Caller, Any], dict[str, Any]]:
    """Ask each attached graph. An entity is missing only if none has it."""

    def tool(caller: Caller, given: BaseModel) -> dict[str, Any]:
        is_off = is_opted_out(caller.scope)
        scope, found, missing = {"agent": caller.agent.slug} | ({} if is_off else caller.scope), {}, []
        for grant in graphs_of(caller.agent):
            try:
                visibility = Visibility.of(unpinned(grant) if is_off else grant, scope)
                found[grant.space.slug] = answer = look(visibility, given)
            except NotFound as error:
                missing.append(error)
                continue
            if not is_off:
                log_walk(grant, scope, given.model_dump_json(), facts_in(answer), caller.run)
        if missing and not found:
            raise missing[0]
        return found

    return tool


def facts_in(answer: dict[str, Any]) -> list[int]:
    parts = [*answer.get("items", []), *answer.get("steps", [])]
    return [step["fact"] for part in parts for step in part.get("steps", [part]) if "fact" in step]


def find_entity(visibility: Visibility, given: FindEntity) -> dict[str, Any]:
    return {"items": [entities.brief(entity) for entity in entities.find(visibility, given.name)]}


def list_neighbours(visibility: Visibility, given: ListNeighbours) -> dict[str, Any]:
    page = neighbours(
        visibility, entities.node_named(visibility, given.entity), given.relationship, None, RESULTS
    )
    return {"items": page.items, "truncated": page.next is not None}


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[BaseModel]
    run: Callable[[Caller, Any], dict[str, Any]]

    @property
    def as_function(self) -> dict[str, Any]:
        described = {
            "name": self.name,
            "description": self.description,
            "parameters": self.arguments.model_json_schema(),
        }
        return {"type": "function", "function": described}


RECALL = Tool("recall", "Look up what is remembered about the user, and what the team knows.", Recall, recall)
CORRECTIONS = [
    Tool("update", "Correct a memory that is wrong or out of date.", corrections.Update, corrections.update),
    Tool(
        "forget",
        "Stop remembering something that is untrue, or that the user asks you to forget. "
        "To drop only a part of a memory, use update.",
        corrections.Recalled,
        corrections.forget,
    ),
    Tool(
        "report",
        "Say that a memory helped, or flag it as wrong for the team to check. Its text stays as it is.",
        corrections.Report,
        corrections.report,
    ),
]
TRAVERSAL = [
    Tool(
        "find_entity",
        "Find people, companies, orders and other entities by name.",
        FindEntity,
        in_graphs(find_entity),
    ),
    Tool(
        "list_neighbours",
        "List what an entity is directly related to.",
        ListNeighbours,
        in_graphs(list_neighbours),
    ),
    Tool(
        "follow_path",
        "Follow relationships from an entity; ^name goes backwards. For who else works where Alice works, "
        'start at Alice with ["works_at", "^works_at"].',
        FollowPath,
        in_graphs(lambda visibility, given: answers.follow(visibility, given.start, given.path, RESULTS)),
    ),
    Tool(
        "find_path",
        "Find how two entities are connected.",
        FindPath,
        in_graphs(lambda visibility, given: answers.path_between(visibility, given.start, given.end)),
    ),
]


def tools_of(agent: Agent) -> list[Tool]:
    has_graph = bool(graphs_of(agent))
    return [
        Tool("remember", agent.remember_description, RememberInGraph if has_graph else Remember, remember),
        RECALL,
        *CORRECTIONS,
        *(TRAVERSAL if has_graph else []),
    ]


class UnknownTool(NotFound):
    pass


def call(caller: Caller, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    tool = next((tool for tool in tools_of(caller.agent) if tool.name == name), None)
    if tool is None:
        raise UnknownTool(_("This agent has no tool “%s”.") % name)
    if not caller.agent.memory_enabled:
        raise Forbidden(_("This agent's memory is turned off."))
    return tool.run(caller, values.parse(tool.arguments, arguments))
