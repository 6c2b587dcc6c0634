from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from customers.actions.customers import create_customers, introduce
from customers.models import Conversation, Customer
from customers.phones import TAIL, Number
from customers.queries.briefings import NOTHING, brief
from customers.queries.callers import identify
from facts.actions.recalling import log_read
from facts.inputs import Question
from runs.actions.runs import locked, start_run
from runs.inputs import Start
from runs.models import Channel, Run
from runs.prompting import told_in_full
from runs.queries.agents import (
    Attached,
    acting_as,
    attachments,
    extracted_to,
    learns_in,
    may_transfer,
    settings_of,
)
from runs.queries.runs import get_run
from spaces import merged
from spaces.errors import Conflict, Forbidden, Invalid, NotFound
from spaces.locks import changing, keep
from spaces.models import Actor, Scope
from spaces.queries.actors import all_agents
from spaces.queries.opt_outs import is_opted_out
from spaces.values import Identifier, Line


class ConversationStart(Start):
    customer: Identifier = ""
    channel: Channel
    name: Line = ""
    phone: Line = ""


def with_customer(agent: Actor, start: ConversationStart) -> ConversationStart:
    if start.customer:
        return start
    if not start.phone:
        raise Invalid(_("customer: give the customer's id, or the caller's number as `phone`."))
    number = Number.given(start.phone)
    with (
        connection.cursor() as cursor
    ):  # Or two first calls at once, in two spellings, would make two customers.
        cursor.execute(
            "SELECT pg_advisory_xact_lock(hashtext('caller'), hashtext(%s))", [number.digits[-TAIL:]]
        )
    code, is_theirs = identify(agent, start.id, number)
    return start.model_copy(update={"customer": code, "phone": start.phone if is_theirs else ""})


def start_conversation(actor: Actor, start: ConversationStart) -> Run:
    agent = acting_as(actor, start.agent)
    attached = attachments(agent)
    with changing():
        start = with_customer(agent.actor, start)
        run, is_new = start_run(
            agent, start, {"customer": start.customer, "agent": agent.slug}, attached, is_conversation=True
        )
        if not is_new:
            return briefed_again(run)
        # Or a briefing could store a fact that is being erased.
        keep(Scope.objects.filter(merged.contains("labels", {"customer": start.customer})))
        if start.draft:
            keep(Customer.objects.filter(code=start.customer))
        elif start.name or start.phone:
            number = Number.given(start.phone) if start.phone else None
            introduce(actor, start.customer, learns_in(attached), start.name, number)
        else:
            create_customers([start.customer], learns_in(attached))
        told = brief(agent, attached, start.customer) if start.channel in agent.briefing_channels else NOTHING
        Conversation.objects.create(run=run, customer=start.customer, channel=start.channel, briefing=told)
        log_briefing(attached, run, told["items"])
        if briefed := told_in_full(told["items"], agent.briefing_characters):
            Run.objects.filter(pk=run.pk).update(briefed=briefed)
    return run


def log_briefing(attached: list[Attached], run: Run, items: list[dict[str, Any]]) -> None:
    for grant in (each.grant for each in attached):
        results = [
            {"fact": item["id"], "version": item["version"], "score": round(item["score"], 4)}
            for item in items
            if item["space"] == grant.space.slug
        ]
        if results:
            log_read(grant, "brief", Question(scope=run.scope, run=run.name), results, is_use=not run.draft)


def get_conversation(actor: Actor, name: str) -> Run:
    run = get_run(actor, name)
    if not run.is_conversation:
        raise NotFound(_("“%s” is a run, and not a conversation.") % name)
    return run


@changing()
def transfer(actor: Actor, run: Run, slug: str) -> Run:
    """The first briefing stays. What is extracted at the end belongs to the agent that has it then."""
    run = locked(actor, run)
    agent = all_agents().filter(name=slug).first()
    if agent is None:
        raise NotFound(_("There is no agent “%s”.") % slug)
    if run.ended_at:
        raise Conflict(_("This conversation has ended."))
    if actor.pinned.get("agent", slug) != slug:
        raise Forbidden(_("This key is pinned to another scope."))
    target = settings_of(agent)
    if agent != run.agent and not may_transfer(actor, target):
        raise Forbidden(
            _("“%s” remembers in a space that this key may not write to. An admin can allow the transfer.")
            % slug
        )
    attached = attachments(target)
    run.spaces.set(extracted_to(attached))
    if not run.draft:
        create_customers([run.scope["customer"]], learns_in(attached))
    run.agent, run.agent_ids, run.scope = agent, list({*run.agent_ids, agent.pk}), run.scope | {"agent": slug}
    run.save(update_fields=["agent", "agent_ids", "scope"])
    return briefed_again(run)


def briefed_again(run: Run) -> Run:
    """The stored briefing is not handed out again once the customer has opted out. The record of it stays."""
    if is_opted_out(run.scope):
        run.conversation.briefing = NOTHING
    return run
