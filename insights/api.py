from datetime import date, datetime
from typing import Annotated, Any

from django.utils import timezone
from ninja import Field, Query, Router, Schema, Status

from facts.api.bulk import counted
from facts.queries.facts import as_json
from facts.schemas import FactOut
from insights.actions import refreshing
from insights.actions.themes import exclude_theme, never_remember
from insights.inputs import Exclusion, Unwanted
from insights.queries.activity import MEASURES, MOST_DAYS, Activity
from insights.queries.counts import list_counts
from insights.queries.empty_recalls import EmptyQuery, commonest
from insights.queries.themes import detail, get_theme, outlines
from spaces.access import ADMINS, CURATORS, open_space
from spaces.api.base import ApiRequest, Changed, Counted, Items, Started
from spaces.queries.workspace import workspace_zone

router = Router(tags=["Insights"])


class Period(Schema):
    days: Annotated[int, Field(ge=1, le=MOST_DAYS)] = 30


class InsightsOut(Schema):
    days: list[date]
    trends: dict[str, list[int]] = Field(description="For each measure, a count for each of `days`.")
    complete: bool = Field(description="False while the worker is too far behind the log.")
    counts: dict[str, int] = Field(description="Live `facts`, and those in each `view`.")
    counted_at: datetime | None = Field(description="Null if they were counted just now, or not yet.")
    empty_queries: list[EmptyQuery]


class OutlineOut(Schema):
    id: int
    size: int
    is_estimate: bool
    used_share: float
    example: FactOut


class ThemeOut(Schema):
    id: int
    count: int
    version: int
    scopes: int
    used: int
    sensitive: int
    typical: list[FactOut]
    least_typical: list[FactOut]
    common_sentences: list[str]


class NeverRemembered(Changed):
    never_remember: list[str]


@router.get("/spaces/{slug}/insights", response=InsightsOut)
def show_insights(request: ApiRequest, slug: str, period: Query[Period]) -> dict[str, Any]:
    """Days are those of the workspace's time zone."""
    grant = open_space(request.auth, slug, CURATORS)
    with timezone.override(workspace_zone()):
        activity, counts = Activity.with_calls(grant.space, period.days), list_counts(grant.space)
    return {
        "days": activity.days,
        "trends": {name: [count for _day, count in activity.series(name)] for name in MEASURES},
        "complete": activity.is_complete,
        "counts": counts.of,
        "counted_at": counts.at,
        "empty_queries": commonest(grant, activity.since),
    }


@router.post("/spaces/{slug}/insights/refresh", response={202: Started})
def refresh(request: ApiRequest, slug: str) -> Status[dict[str, int]]:
    """Count, mark sensitive facts and find the themes now. The themes get new ids."""
    return Status(202, {"job": refreshing.start(open_space(request.auth, slug, CURATORS)).pk})


@router.get("/spaces/{slug}/themes", response=Items[OutlineOut])
def list_themes(request: ApiRequest, slug: str) -> dict[str, Any]:
    """The largest first. In a large space, sizes are estimated from a sample."""
    found = outlines(open_space(request.auth, slug, CURATORS))
    return {"items": [vars(each) | {"example": as_json(each.example)} for each in found]}


@router.get("/spaces/{slug}/themes/{int:theme_id}", response=ThemeOut)
def show_theme(request: ApiRequest, slug: str, theme_id: int) -> dict[str, Any]:
    """Counted exactly, in the whole space."""
    found = detail(get_theme(open_space(request.auth, slug, CURATORS), theme_id))
    return vars(found) | {
        name: [*map(as_json, getattr(found, name))] for name in ("typical", "least_typical")
    }


@router.post("/spaces/{slug}/themes/{int:theme_id}/exclude", response=Counted)
def exclude(request: ApiRequest, slug: str, theme_id: int, body: Exclusion | None = None) -> dict[str, int]:
    grant = open_space(request.auth, slug, CURATORS)
    return counted(exclude_theme(grant, get_theme(grant, theme_id), body or Exclusion()))


@router.post("/spaces/{slug}/themes/{int:theme_id}/never-remember", response=NeverRemembered)
def add_to_never_remember(request: ApiRequest, slug: str, theme_id: int, body: Unwanted) -> dict[str, Any]:
    grant = open_space(request.auth, slug, ADMINS)
    examples, event = never_remember(grant, get_theme(grant, theme_id), body)
    return {"never_remember": examples, "event": event.pk}
