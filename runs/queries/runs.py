from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from django.db.models import BooleanField, Exists, Func, JSONField, OuterRef, Q, QuerySet, TextField
from django.utils.translation import gettext as _

from facts.inputs import FactInput
from facts.models import Write
from runs import sql
from runs.models import Run
from runs.turns import Heard
from spaces import merged
from spaces.access import Grant, pin, visible_spaces
from spaces.errors import Forbidden, Invalid, NotFound
from spaces.models import Actor, Event, Role, Space
from spaces.queries.events import reads_for_other_spaces
from spaces.scopes import digest, is_shared, owner_of
from spaces.values import Labels

Given = TypeVar("Given", bound=FactInput)


class AnyOf(Func):
    """That a value is in an array."""

    template, arg_joiner, output_field = "%(expressions)s)", " = ANY(", BooleanField()


def belongs_to(spaces: QuerySet[Space]) -> Q:
    """A run belongs to the spaces that it is extracted to, and to those where its agents wrote for its owner.

    A space that it only reads gives no sight of it.
    """
    extracted = Run.spaces.through.objects.filter(run=OuterRef("pk"), space__in=spaces)
    written = Write.objects.exclude(run="").filter(
        AnyOf("actor_id", OuterRef("agent_ids")),
        run=OuterRef("name"),
        scope__space__in=spaces,
        scope__labels__contains=Func(
            OuterRef("scope"), template="(%(expressions)s - 'agent')", output_field=JSONField()
        ),
    )
    return Q(Exists(extracted)) | Q(Exists(written))


def visible_runs(actor: Actor) -> QuerySet[Run]:
    """An agent follows the runs that it has had. What it may read of them still depends on its spaces."""
    runs = Run.objects.select_related("agent", "job")
    if actor.is_admin:
        return runs
    if actor.is_agent:
        return runs.filter(merged.contains("scope", actor.pinned), agent_ids__contains=[actor.pk])
    runs = runs.filter(belongs_to(visible_spaces(actor)))
    return runs.filter(scope__has_key="customer") if actor.role == Role.SUPPORT else runs


def matching(
    runs: QuerySet[Run], name: str = "", agent: str = "", status: str = "", scope: Labels | str = ""
) -> QuerySet[Run]:
    """By part of the name and of the agent's. A scope given as text is part of any of the run's scope values."""
    if isinstance(scope, str) and scope:
        values = Func(
            "scope", template="jsonb_path_query_array(%(expressions)s, '$.*')::text", output_field=TextField()
        )
        runs = runs.alias(scope_values=values).filter(scope_values__icontains=scope)
    wanted = {
        "name__icontains": name,
        "agent__name__icontains": agent,
        "job__status": status,
        "scope__contains": isinstance(scope, dict) and scope,
    }
    return runs.filter(**{lookup: value for lookup, value in wanted.items() if value})


def may_read_transcript(actor: Actor, run: Run) -> bool:
    """Not an agent that handed the run to another space, or that has since lost the run's space."""
    if not actor.is_agent or not run.pk:
        return True
    row = Run.objects.filter(pk=run.pk)
    nowhere = ~belongs_to(Space.objects.all()) & Q(agent=actor)
    return row.filter(belongs_to(visible_spaces(actor)) | nowhere).exists()


def get_run(actor: Actor, name: str) -> Run:
    if run := visible_runs(actor).filter(name=name).first():
        return run
    raise NotFound(_("There is no run “%s”.") % name)


def get_traced(actor: Actor, name: str) -> Run:
    """A run that was never started still has a trace, if an agent's calls have named it."""
    if actor.role == Role.SUPPORT or Run.objects.filter(name=name).exists():
        return get_run(actor, name)
    calls = Event.objects.filter(
        run=name,
        actor__role=Role.AGENT,
        space__in=visible_spaces(actor),
        scope__labels__contains=actor.pinned,
    )
    calls = calls.filter(actor=actor) if actor.is_agent else calls.exclude(reads_for_other_spaces(actor))
    first = calls.select_related("actor", "scope").order_by("id").first()
    if not (first and first.actor and first.scope):
        raise NotFound(_("There is no run “%s”.") % name)
    return Run(
        name=name,
        agent=first.actor,
        agent_ids=[first.actor.pk],
        scope=first.scope.labels,
        started_at=first.created_at,
    )


class Started(NamedTuple):
    scope: Labels
    is_draft: bool
    briefed: list[int]
    heard: Heard | None = None

    def mask(self, grant: Grant, query: str) -> str:
        """The turns before a query may be all that says that it is a secret."""
        return self.heard.mask_query(query) if self.heard and query and grant.masks else grant.mask(query)


def started(actor: Actor | None, name: str | None, labels: Labels) -> Started:
    """The run that a call names, if any. A call may not speak for someone else.

    Another agent's run of the same name is not this agent's.
    """
    for scope, draft, briefed, agent_ids, heard in sql.run_named(name) if name else []:
        if actor is None or actor.is_admin or actor.pk in agent_ids or sees(actor, str(name), labels):
            # A transfer changes the agent, and the earlier one may still be finishing.
            if merged.contradicts(labels, owner_of(scope)):
                raise Forbidden(_("The scope contradicts the run's own."))
            return Started(scope, draft, briefed, Heard(**heard) if heard else None)
    return Started({}, False, [])


def sees(actor: Actor, name: str, labels: Labels) -> bool:
    """Staff who do not see a run cannot take its scope, and their call must not be shared for lack of one."""
    if actor.is_agent:
        return False
    return bool(get_run(actor, name)) if is_shared(labels) else visible_runs(actor).filter(name=name).exists()


def scope_in_run(actor: Actor, labels: Labels, name: str | None) -> Started:
    """With the call's scope, completed by its key's pin and its run's own."""
    labels = pin(actor, labels)
    run = started(actor, name, labels)
    return run._replace(scope=pin(actor, run.scope | labels))


def in_run(grant: Grant, name: str | None, labels: Labels) -> Grant:
    """The grant for a call that names a run. In a draft it changes nothing."""
    return (
        replace(grant, dry_run=started(grant.actor, name, grant.read_scope(labels)).is_draft)
        if name
        else grant
    )


def in_runs(grant: Grant, inputs: Sequence[Given]) -> tuple[Grant, list[Given]]:
    """A write that names a run and no owner belongs to the run's owner, and is not shared with everyone."""
    found: dict[object, Started] = {}
    result = []
    for each in inputs:
        labels = grant.read_scope(each.scope)
        call = each.run, digest(labels)
        if call not in found:
            found[call] = started(grant.actor, each.run, labels)
        scope = found[call].scope | labels if is_shared(labels) else labels
        result.append(each.model_copy(update={"scope": scope}))
    is_draft = any(run.is_draft for run in found.values())
    if is_draft and len({(each.run, digest(each.scope)) for each in result}) > 1:
        raise Invalid(_("A draft run's facts cannot share a batch with those of another run or scope."))
    return replace(grant, dry_run=is_draft), result
