from datetime import datetime
from typing import Any

from ninja import Query, Router, Schema, Status

from runs.actions import runs
from runs.inputs import Ending, RunStart
from runs.queries.agents import acting_as
from runs.queries.runs import get_run, get_traced, visible_runs
from runs.queries.traces import run_json, with_trace
from spaces.access import CURATORS, require
from spaces.api.base import ApiRequest, Items, Paging, Scoped, Started
from spaces.paging import Page, paginate

router = Router(tags=["Runs"])


class RunFilters(Paging, Scoped):
    pass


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


@router.get("/runs", response=Items[RunOut])
def list_runs(request: ApiRequest, filters: Query[RunFilters]) -> Page[dict[str, Any]]:
    require(request.auth, CURATORS)
    found = visible_runs(request.auth).filter(scope__contains=filters.labels)
    return paginate(found, filters.cursor, filters.limit).map(run_json)


@router.post("/runs", response=RunOut)
def start_run(request: ApiRequest, body: RunStart) -> dict[str, Any]:
    """A draft reads real memory and shows what it would write, but changes nothing."""
    return run_json(runs.start_run(acting_as(request.auth, body.agent), body, body.scope)[0])


@router.get("/runs/{run}", response=TracedRun)
def show_run(request: ApiRequest, run: str) -> dict[str, Any]:
    return with_trace(request.auth, get_traced(request.auth, run))


@router.post("/runs/{run}/end", response={202: Started})
def end_run(request: ApiRequest, run: str, body: Ending) -> Status[dict[str, int]]:
    """Returns at once; extraction runs in the background. Delivering it twice changes nothing."""
    return Status(202, {"job": runs.end_run(request.auth, get_run(request.auth, run), body).pk})


@router.post("/runs/{run}/retry", response={202: Started})
def retry_run(request: ApiRequest, run: str) -> Status[dict[str, int]]:
    return Status(202, {"job": runs.retry(request.auth, get_run(request.auth, run)).pk})
