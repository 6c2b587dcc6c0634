from datetime import datetime
from typing import Annotated, Any

from ninja import Query, Router, Schema, Status
from pydantic import Field

from runs.actions import documents, runs, transcripts
from runs.actions.audit import log_transcript_opened
from runs.inputs import Appending, Document, Ending, RunStart
from runs.pasting.reading import Pasted, Speaker, read
from runs.queries.agents import acting_as
from runs.queries.runs import get_run, get_traced, matching, visible_runs
from runs.queries.traces import run_json, with_trace
from spaces import merged
from spaces.access import ADMINS, CURATORS, open_space, require
from spaces.api.base import ApiRequest, Items, Paging, Scoped, Started
from spaces.models import Job
from spaces.paging import Page, paginate
from spaces.values import Line

router = Router(tags=["Runs"])


class RunFilters(Paging, Scoped):
    name: Annotated[Line, Field(description="Part of the run's id.")] = ""
    agent: Annotated[Line, Field(description="Part of the agent's slug.")] = ""
    scope_text: Annotated[Line, Field(description="Part of any of the scope's values.")] = ""
    status: Job.Status | None = None


class RunOut(Schema):
    id: str
    agent: str
    scope: dict[str, str]
    draft: bool
    status: str
    job: int | None
    error: str | None
    started_at: datetime
    ended_at: datetime | None
    transcript_removed_at: datetime | None


class SummaryOut(Schema):
    issue: str | None
    outcome: str | None
    next_step: str | None
    fact: int | None


class TracedRun(RunOut):
    summary: SummaryOut | None
    messages: list[dict[str, str]]
    document: str | None
    trace: dict[str, Any]


class Received(Schema):
    received: int


class ReadingOut(Schema):
    speakers: list[Speaker]
    messages: list[dict[str, str]]


@router.post("/transcripts/read", response=ReadingOut)
def read_transcript(request: ApiRequest, body: Pasted) -> dict[str, Any]:
    """Splits pasted text into the `messages` that end a run, and guesses each speaker's role. It stores nothing."""
    require(request.auth, ADMINS)
    reading = read(body)
    return {"speakers": reading.speakers, "messages": reading.messages}


@router.post("/spaces/{slug}/documents", response={202: RunOut})
def add_document(request: ApiRequest, slug: str, body: Document) -> Status[dict[str, Any]]:
    """Extracts facts from a text in the background, and in a graph triples too. An agent ends a run with it instead."""
    return Status(202, run_json(documents.add_document(open_space(request.auth, slug, CURATORS), body)))


@router.get("/runs", response=Items[RunOut])
def list_runs(request: ApiRequest, filters: Query[RunFilters]) -> Page[dict[str, Any]]:
    require(request.auth, CURATORS)
    found = visible_runs(request.auth).filter(merged.contains("scope", filters.labels))
    found = matching(found, filters.name, filters.agent, filters.status or "", filters.scope_text)
    return paginate(found, filters.cursor, filters.limit).map(run_json)


@router.post("/runs", response=RunOut)
def start_run(request: ApiRequest, body: RunStart) -> dict[str, Any]:
    """A draft reads real memory and shows what it would write, but changes nothing."""
    return run_json(runs.start_run(acting_as(request.auth, body.agent), body, body.scope)[0])


@router.get("/runs/{run}", response=TracedRun)
def show_run(request: ApiRequest, run: str) -> dict[str, Any]:
    found = get_traced(request.auth, run)
    log_transcript_opened(request.auth, found)
    return with_trace(request.auth, found)


@router.post("/runs/{run}/messages", response=Received)
def append_to_run(request: ApiRequest, run: str, body: Appending) -> dict[str, int]:
    return {"received": transcripts.append(request.auth, get_run(request.auth, run), body)}


@router.post("/runs/{run}/end", response={202: Started})
def end_run(request: ApiRequest, run: str, body: Ending) -> Status[dict[str, int]]:
    """Returns at once; extraction runs in the background. Delivering it twice changes nothing."""
    return Status(202, {"job": transcripts.end_run(request.auth, get_run(request.auth, run), body).pk})


@router.post("/runs/{run}/retry", response={202: Started})
def retry_run(request: ApiRequest, run: str) -> Status[dict[str, int]]:
    return Status(202, {"job": runs.retry(request.auth, get_run(request.auth, run)).pk})
