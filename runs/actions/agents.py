from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from facts.queries.presets import choose_preset
from runs.inputs import AgentSettings, Attached
from runs.models import Agent, Attachment
from runs.queries.agents import as_json, get_agent, settings_of
from spaces.access import ADMINS, require
from spaces.actions.keys import agent_actor, revoke_key
from spaces.errors import Conflict, NotFound
from spaces.journal import note
from spaces.models import Access, Actor, Event, Job
from spaces.queries.actors import all_agents, spaces_named


def create_agent(by: Actor, slug: str, settings: AgentSettings) -> tuple[Agent, Event]:
    """An agent that so far exists only through a key takes these settings."""
    require(by, ADMINS)
    taken = Conflict(_("There is already an agent “%s”.") % slug)
    try:
        with transaction.atomic():
            actor = agent_actor(slug)
            if Agent.objects.filter(actor=actor).exists():
                raise taken
            return configure_agent(by, settings_of(actor), settings)
    except IntegrityError:
        raise taken from None


@transaction.atomic
def configure_agent(by: Actor, agent: Agent, settings: AgentSettings) -> tuple[Agent, Event]:
    """Change the settings given. `spaces`, if given, is the whole list of attachments."""
    require(by, ADMINS)
    given = settings.model_dump(mode="json", exclude_none=True, exclude={"spaces", "transfers_to"})
    given |= settings.model_dump(include={"transcript_days"}, exclude_unset=True)
    for name, value in given.items():
        setattr(agent.actor if name == "mask_pii" else agent, name, value)
    agent.validate()
    agent.actor.save(update_fields=["mask_pii"])
    agent.save()
    if settings.transfers_to is not None:
        agent.transfers_to.set([get_agent(by, slug).actor for slug in settings.transfers_to])
    if settings.spaces is not None:
        attach(agent, settings.spaces)
    return agent, note(by, "configure_agent", name=agent.slug, settings=as_json(by, agent))


@transaction.atomic
def delete_agent(by: Actor, agent: Agent) -> Event:
    """Its keys, attachments and settings go. Its facts and runs stay, under its name."""
    require(by, ADMINS)
    actor, settings = agent.actor, as_json(by, agent)
    if not all_agents().filter(pk=actor.pk).update(is_active=False, mask_pii=True):
        raise NotFound(_("There is no agent “%s”.") % agent.slug)
    if actor.runs.filter(job__status__in=Job.UNFINISHED).exists():
        raise Conflict(
            _(
                "Some of this agent's runs are waiting for extraction, and would not be remembered. Try again when they are done."
            )
        )
    for key_id in actor.keys.filter(revoked_at=None).values_list("id", flat=True):
        revoke_key(by, key_id)
    actor.accesses.all().delete()
    Agent.transfers_to.through.objects.filter(actor=actor).delete()
    Agent.objects.filter(actor=actor).delete()
    return note(by, "delete_agent", name=agent.slug, settings=settings)


def attach(agent: Agent, wanted: list[Attached]) -> None:
    spaces = {space.slug: space for space in spaces_named(each.space for each in wanted)}
    agent.actor.accesses.exclude(space__in=spaces.values()).delete()
    for each in wanted:
        choose_preset(each.preset)
        access, _created = Access.objects.update_or_create(
            actor=agent.actor, space=spaces[each.space], defaults={"shared_writes": each.shared_writes}
        )
        Attachment(
            access=access, **each.model_dump(include={"preset", "auto_remember", "approve_first"})
        ).save()
