from typing import Any

from ninja import Query, Router, Schema

from facts.inputs import Question
from facts.models import Progress
from facts.schemas import RecalledFact
from runs import tools
from runs.actions.agents import configure_agent, create_agent, delete_agent
from runs.actions.context import context
from runs.inputs import AgentSettings, Examples
from runs.queries.agents import acting_as, as_json, get_agent, settings_of, visible_agents
from runs.queries.unwanted import would_drop
from spaces import values
from spaces.access import WRITERS, require
from spaces.api.base import ApiRequest, Changed, Items, Paging
from spaces.paging import Page, paginate

router = Router(tags=["Agents"])


class NewAgent(AgentSettings):
    slug: values.Line


class ToolCall(values.Input):
    arguments: dict[str, Any] = {}
    scope: values.Labels = {}
    run: values.Identifier | None = None


class Trial(values.Input):
    never_remember: Examples


class Match(Schema):
    content: str
    run: str
    resemblance: float


class AgentOut(Schema):
    slug: str
    memory_enabled: bool
    mask_pii: bool
    briefing_channels: list[str]
    briefing_characters: int
    summary_days: int
    transcript_days: int | None
    idle_minutes: int
    time_zone: str
    remember_description: str
    never_remember: list[str]
    extractor: str
    extraction_instructions: str
    transfers_to: list[str]
    spaces: list[dict[str, Any]]


class ChangedAgent(AgentOut, Changed):
    pass


class ContextFact(RecalledFact):
    space: str
    progress: Progress | None
    contradicts: list[int]


class Context(Schema):
    text: str
    items: list[ContextFact]


@router.get("/agents", response=Items[AgentOut])
def list_agents(request: ApiRequest, paging: Query[Paging]) -> Page[dict[str, Any]]:
    require(request.auth, WRITERS)
    page = paginate(visible_agents(request.auth), paging.cursor, paging.limit, ["id"])
    return page.map(lambda actor: as_json(request.auth, settings_of(actor)))


@router.post("/agents", response=ChangedAgent)
def add_agent(request: ApiRequest, body: NewAgent) -> dict[str, Any]:
    settings = AgentSettings(**body.model_dump(exclude={"slug"}))
    agent, event = create_agent(request.auth, body.slug, settings)
    return as_json(request.auth, agent) | {"event": event.pk}


@router.get("/agents/{agent}", response=AgentOut)
def show_agent(request: ApiRequest, agent: str) -> dict[str, Any]:
    require(request.auth, WRITERS)
    return as_json(request.auth, get_agent(request.auth, agent))


@router.patch("/agents/{agent}", response=ChangedAgent)
def change_agent(request: ApiRequest, agent: str, body: AgentSettings) -> dict[str, Any]:
    """Only the settings given are changed. `spaces` replaces all the attachments."""
    changed, event = configure_agent(request.auth, get_agent(request.auth, agent), body)
    return as_json(request.auth, changed) | {"event": event.pk}


@router.delete("/agents/{agent}", response=Changed)
def remove_agent(request: ApiRequest, agent: str) -> dict[str, int]:
    """Revokes its keys and detaches its spaces, with no undo. Its facts and runs stay."""
    return {"event": delete_agent(request.auth, get_agent(request.auth, agent)).pk}


@router.post("/agents/{agent}/preview", response=Items[Match])
def preview_never_remember(request: ApiRequest, agent: str, body: Trial) -> dict[str, Any]:
    """What these examples would have dropped from the agent's recent runs. It changes nothing."""
    return {"items": would_drop(request.auth, get_agent(request.auth, agent), body.never_remember)}


@router.post("/agents/{agent}/context", response=Context)
def get_context(request: ApiRequest, agent: str, body: Question) -> dict[str, Any]:
    """Recall from every attached space, as text for the prompt. The agent's own label joins the scope."""
    return context(acting_as(request.auth, agent), body)


@router.get("/agents/{agent}/tools", response=Items[dict[str, Any]])
def list_tools(request: ApiRequest, agent: str) -> dict[str, Any]:
    """The agent's tools, in the JSON that function calling takes."""
    return {"items": [tool.as_function for tool in tools.tools_of(acting_as(request.auth, agent))]}


@router.post("/agents/{agent}/tools/{tool}", response=dict[str, Any])
def call_tool(request: ApiRequest, agent: str, tool: str, body: ToolCall) -> dict[str, Any]:
    """`arguments` come from the model. `scope` and `run` must come from your own code."""
    return tools.call(
        tools.Caller.of(acting_as(request.auth, agent), body.scope, body.run), tool, body.arguments
    )
