from dataclasses import replace

from django.utils.translation import gettext as _

from customers.queries.memories import scopes_of
from facts.actions import pruning
from facts.actions.writing import Written, write
from facts.inputs import FactInput, Selection
from runs.queries.agents import attachments_seen, get_agent, home
from runs.queries.runs import in_runs
from spaces.access import WRITERS, Grant, require
from spaces.errors import Invalid
from spaces.models import Actor, Event, Space


def add_memory(
    actor: Actor, code: str, agent_slug: str, space_slug: str, given: FactInput
) -> tuple[Written, Event]:
    """Into the space named, or else the one where the agent keeps what it learns."""
    require(actor, WRITERS)
    if not agent_slug and not actor.is_agent:
        raise Invalid(_("agent: say which agent this is for."))
    agent = get_agent(actor, agent_slug or actor.name)
    attached = [each for each in attachments_seen(actor, agent) if space_slug in ("", each.grant.space.slug)]
    grant = replace(home(attached).grant, actor=actor, for_agent=agent.actor)
    owned = given.model_copy(update={"scope": given.scope | {"customer": code, "agent": agent.slug}})
    (written,), event = write(*in_runs(grant, [owned]))
    return written, event


def expire_memories(actor: Actor, code: str, selection: Selection, dry_run: bool) -> tuple[int, list[Event]]:
    """One event for each space that had something to expire."""
    require(actor, WRITERS)
    labels = selection.scope | {"customer": code} | ({"agent": actor.name} if actor.is_agent else {})
    selection = selection.model_copy(update={"scope": labels})
    grants = [
        Grant(space, actor) for space in Space.objects.filter(id__in=scopes_of(actor, code).values("space"))
    ]
    counts = {grant: pruning.expiring(grant, selection).count() for grant in grants}
    if dry_run:
        return sum(counts.values()), []
    events = [pruning.expire_all(grant, selection) for grant, count in counts.items() if count]
    return sum(event.detail["count"] for event in events), events
