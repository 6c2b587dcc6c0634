from datetime import datetime
from typing import Annotated, Any

from ninja import Field, Query, Router, Schema

from spaces import values
from spaces.access import CURATORS, open_space
from spaces.api.base import ApiRequest, Items, Paging, Scoped
from spaces.models import Job
from spaces.paging import Page, paginate
from spaces.queries import events
from spaces.queries.jobs import get_job

router = Router(tags=["Log"])


class EventOut(Schema):
    id: int
    verb: str
    actor: str
    created_at: datetime
    scope: dict[str, str] | None
    run: str | None
    undoable: bool
    undone: bool
    detail: dict[str, Any]


class EventWithChanges(EventOut):
    change_count: int
    changes: list[dict[str, Any]]


class EventFilters(Paging, Scoped):
    verb: values.Line = ""
    actor: values.Line = ""
    run: values.Line = ""
    before: values.Moment | None = None


class WorkspaceFilters(Schema):
    verb: values.Line = ""
    who: Annotated[values.Line, Field(description="Part of a person's or a key's name.")] = ""
    since: values.Moment | None = None
    before: values.Moment | None = None

    @property
    def conditions(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in WorkspaceFilters.model_fields}


class WorkspacePage(Paging, WorkspaceFilters):
    pass


class JobOut(Schema):
    id: int
    kind: str
    status: Job.Status
    done: int
    total: int
    result: dict[str, Any]
    error: str
    postponed_until: datetime | None


@router.get("/spaces/{slug}/events", response=Items[EventOut])
def list_events(request: ApiRequest, slug: str, filters: Query[EventFilters]) -> Page[dict[str, Any]]:
    """The space's log, newest first."""
    grant = open_space(request.auth, slug, CURATORS)
    log = events.log(
        grant,
        verb=filters.verb,
        actor=filters.actor,
        run=filters.run,
        scope=filters.labels,
        before=filters.before,
    )
    return paginate(log, filters.cursor, filters.limit).map(events.as_json)


@router.get("/events", response=Items[EventOut])
def list_workspace_events(request: ApiRequest, filters: Query[WorkspacePage]) -> Page[dict[str, Any]]:
    """Sign-ins, openings, exports, erasures, and changes outside any space, newest first."""
    log = events.workspace_log(request.auth, **filters.conditions)
    return paginate(log, filters.cursor, filters.limit).map(events.as_json)


@router.get("/events/{int:event_id}", response=EventWithChanges)
def get_event(request: ApiRequest, event_id: int) -> dict[str, Any]:
    """One event, with the before and after of the first 50 rows that it changed."""
    return events.with_changes(events.get_event(request.auth, event_id))


@router.get("/jobs/{int:job_id}", response=JobOut, tags=["Jobs"])
def show_job(request: ApiRequest, job_id: int) -> Job:
    return get_job(request.auth, job_id)
