from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from runs.models import Run
from runs.queries.agents import visible_agents
from spaces.errors import NotFound
from spaces.models import Actor, Event, Role


def visible_runs(actor: Actor) -> QuerySet[Run]:
    runs = Run.objects.select_related("agent", "job")
    if actor.is_admin:
        return runs
    runs = runs.filter(agent_ids__overlap=list(visible_agents(actor).values_list("id", flat=True)))
    if actor.role == Role.SUPPORT:
        return runs.filter(scope__has_key="customer")
    return runs.filter(scope__contains=actor.pinned) if actor.pinned else runs


def get_run(actor: Actor, name: str) -> Run:
    if run := visible_runs(actor).filter(name=name).first():
        return run
    raise NotFound(_("There is no run “%s”.") % name)


def get_traced(actor: Actor, name: str) -> Run:
    """A run that was never started still has a trace, if calls have named it."""
    try:
        return get_run(actor, name)
    except NotFound:
        calls = Event.objects.filter(
            run=name, actor__in=visible_agents(actor), scope__labels__contains=actor.pinned
        )
        first = calls.select_related("actor", "scope").order_by("id").first()
        if not (first and first.actor and first.scope) or actor.role == Role.SUPPORT:
            raise
        return Run(
            name=name,
            agent=first.actor,
            agent_ids=[first.actor.pk],
            scope=first.scope.labels,
            started_at=first.created_at,
        )


def draft_runs(actor: Actor | None, names: Collection[str]) -> set[str]:
    """Those of the names that are drafts. Another agent's draft of the same name is not this agent's."""
    drafts = Run.objects.filter(name__in=names, draft=True)
    return set(
        (drafts.filter(agent_ids__contains=[actor.pk]) if actor and actor.is_agent else drafts).values_list(
            "name", flat=True
        )
    )
