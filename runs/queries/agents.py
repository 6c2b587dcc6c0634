from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from facts.queries.presets import all_presets
from runs.models import Agent, Attachment
from spaces.access import WRITERS, Grant, has_role, visible_spaces
from spaces.errors import Forbidden, Invalid, NotFound
from spaces.models import Access, Actor, Space
from spaces.queries.actors import all_agents


def visible_agents(actor: Actor) -> QuerySet[Actor]:
    """A person sees the agents attached to their spaces, and an agent sees itself."""
    agents = all_agents().select_related("agent")
    if actor.is_agent:
        return agents.filter(pk=actor.pk)
    if actor.is_admin:
        return agents
    return agents.filter(
        id__in=Access.objects.filter(space__in=visible_spaces(actor).values("id")).values("actor")
    )


def settings_of(actor: Actor) -> Agent:
    return getattr(actor, "agent", None) or Agent(actor=actor)


def get_agent(actor: Actor, slug: str) -> Agent:
    if actor.is_agent and slug == actor.name:
        return settings_of(actor)
    if found := visible_agents(actor).filter(name=slug).first():
        found.pinned, found.key_spaces = actor.pinned, actor.key_spaces
        return settings_of(found)
    raise NotFound(_("There is no agent “%s”.") % slug)


def acting_as(actor: Actor, slug: str) -> Agent:
    """Only the agent itself and admins: an agent may reach spaces that a person was not granted."""
    if not slug and not actor.is_agent:
        raise Invalid(_("agent: say which agent this is for."))
    agent = get_agent(actor, slug or actor.name)
    if not (actor.is_admin or actor.is_agent):
        raise Forbidden(_("Only the agent's own key or an admin may do this."))
    return agent


@dataclass
class Attached:
    grant: Grant
    preset: str
    auto_remember: bool
    approve_first: bool = False

    @property
    def usable_preset(self) -> str:
        """A deleted preset must not stop a live call."""
        return self.preset if self.preset and any(each.name == self.preset for each in all_presets()) else ""


def attachments(agent: Agent) -> list[Attached]:
    """In the order of their spaces, which is the order in which a run locks them."""
    attached = []
    for access in agent.actor.accesses.select_related("space", "attachment").order_by("space_id"):
        options = getattr(access, "attachment", None) or Attachment()
        attached.append(
            Attached(
                Grant(access.space, agent.actor, access.shared_writes),
                options.preset,
                options.auto_remember,
                options.approve_first,
            )
        )
    if agent.actor.key_spaces:
        own = Space.objects.filter(id__in=agent.actor.key_spaces).exclude(actors=agent.actor)
        attached += [Attached(Grant(space, agent.actor, False), "", False) for space in own.order_by("id")]
    return attached


def extracted_to(attached: Sequence[Attached]) -> list[Space]:
    return [each.grant.space for each in attached if each.auto_remember]


def learns_in(attached: list[Attached]) -> list[Space]:
    """Where the details that an agent learns of a customer are kept."""
    return extracted_to(attached) or ([home(attached).grant.space] if attached else [])


def may_transfer(actor: Actor, target: Agent) -> bool:
    """A transfer has the target remember the call, so it must not take a key beyond its own spaces."""
    if actor.is_admin or set(learns_in(attachments(target))) <= set(visible_spaces(actor)):
        return True
    return Agent.objects.filter(actor=actor, transfers_to=target.actor).exists()


def home(attached: list[Attached]) -> Attached:
    """Where the agent keeps what it is told to remember."""
    if not attached:
        raise Invalid(_("The agent is not attached to such a space."))
    return min(attached, key=lambda each: (not each.auto_remember, each.grant.space.form == Space.Form.WIKI))


def attachments_seen(actor: Actor, agent: Agent) -> list[Attached]:
    visible = set(visible_spaces(actor).values_list("id", flat=True))
    return [each for each in attachments(agent) if each.grant.space.pk in visible]


def preset_users(actor: Actor) -> defaultdict[str, list[str]]:
    """By a preset's name, the slugs of the agents that ask for it, as far as the actor may see them."""
    users = defaultdict(list)
    if has_role(actor, WRITERS):
        seen = Attachment.objects.filter(
            access__actor__in=visible_agents(actor), access__space__in=visible_spaces(actor)
        )
        pairs = seen.values_list("preset", "access__actor__name").order_by("access__actor__name").distinct()
        for preset, slug in pairs:
            users[preset].append(slug)
    return users


def as_json(actor: Actor, agent: Agent) -> dict[str, Any]:
    spaces = [
        {
            "space": each.grant.space.slug,
            "auto_remember": each.auto_remember,
            "approve_first": each.approve_first,
            "preset": each.usable_preset or None,
            "shared_writes": each.grant.shared_writes,
        }
        for each in attachments_seen(actor, agent)
    ]
    own = (
        "slug",
        "memory_enabled",
        "briefing_channels",
        "briefing_characters",
        "summary_days",
        "transcript_days",
        "idle_minutes",
        "remember_description",
        "never_remember",
        "extractor",
        "extraction_instructions",
    )
    targets = sorted(each.name for each in agent.transfers_to.all())
    return {name: getattr(agent, name) for name in own} | {
        "time_zone": agent.zone.key,
        "mask_pii": agent.actor.mask_pii,
        "transfers_to": targets,
        "spaces": spaces,
    }
