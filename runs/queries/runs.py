from django.db.models import QuerySet
from django.utils.translation import gettext as _

from runs.models import Run
from runs.queries.agents import visible_agents
from spaces import prepared
from spaces.access import pin
from spaces.errors import Forbidden, NotFound
from spaces.models import Actor, Event, Role
from spaces.values import Labels

STARTED = "SELECT scope, draft, agent_ids FROM runs_run WHERE name = %s"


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


def started(actor: Actor | None, name: str, labels: Labels) -> tuple[Labels, bool]:
    """The scope of the run that a call names, and whether it is a draft. A call may not speak for someone else.

    Another agent's run of the same name is not this agent's.
    """
    for scope, draft, agent_ids in prepared.rows(STARTED, [name]):
        if not (actor and actor.is_agent) or actor.pk in agent_ids:
            # A transfer changes the agent, and the earlier one may still be finishing.
            if any(labels.get(key, value) != value for key, value in scope.items() if key != "agent"):
                raise Forbidden(_("The scope contradicts the run's own."))
            return scope, draft
    return {}, False


def is_draft(actor: Actor | None, name: str, labels: Labels) -> bool:
    return started(actor, name, labels)[1]


def scope_in_run(actor: Actor, labels: Labels, name: str | None) -> Labels:
    """The call's scope, completed by its key's pin and its run's own."""
    labels = pin(actor, labels)
    return pin(actor, started(actor, name, labels)[0] | labels) if name else labels
