from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from customers.actions.conversations import get_conversation
from customers.actions.drafts import try_draft
from customers.forms import SPEAKER_PREFIX, TranscriptForm, TrialForm
from runs.actions.agents import create_agent
from runs.forms import NewAgentForm
from runs.models import Attachment, SpeakerRole
from runs.pasting.reading import NO_SPEAKER
from runs.queries.agents import visible_agents
from spaces.access import ADMINS, open_space
from spaces.models import Actor, Space
from spaces.views.base import PageRequest, done, page, posted, refusals_in, valid

TURNS_SHOWN = 200


@page(ADMINS)
def try_conversation(request: PageRequest) -> HttpResponse:
    space = open_space(request.user, slug, ADMINS).space if (slug := request.GET.get("space")) else None
    agents = agents_for(request.user, space)
    form = TrialForm(posted(request), agents, starting_point(request))
    if form.is_valid():
        given = form.cleaned_data
        start = {"agent": given["agent"].name, "customer": given["customer"], "channel": given["channel"]}
        with refusals_in(form):
            draft = try_draft(request.user, start, given["messages"].messages)
            return done(request, _("The draft is running."), to=draft.get_absolute_url())
    context = {"form": form, "space": space} | reading_context(form)
    if not agents:
        remember_in = space or Space.objects.exclude(form=Space.Form.WIKI).order_by("id").first()
        slug = f"{remember_in.slug[:58]}-agent" if remember_in else ""
        context["agent_form"] = NewAgentForm(initial={"slug": slug, "space": remember_in})
    return render(request, "customers/trial.html", context)


def agents_for(actor: Actor, space: Space | None) -> QuerySet[Actor]:
    """Those that remember by themselves come first, since a draft of any other keeps nothing."""
    agents, remembering = visible_agents(actor), Attachment.objects.filter(auto_remember=True)
    if space:
        agents, remembering = agents.filter(spaces=space), remembering.filter(access__space=space)
    return agents.order_by(Exists(remembering.filter(access__actor=OuterRef("pk"))).desc(), "name")


def starting_point(request: PageRequest) -> dict[str, Any]:
    """`?from=` names a conversation to edit and try again."""
    if not (name := request.GET.get("from")):
        return {"agent": request.GET.get("agent")}
    run = get_conversation(request.user, name)
    return {
        "agent": run.agent.name,
        "customer": run.conversation.customer,
        "channel": run.conversation.channel,
        "messages": "\n".join(f"{message['role']}: {message['text']}" for message in run.messages),
    }


def reading_context(form: TranscriptForm) -> dict[str, Any]:
    if not (reading := getattr(form, "cleaned_data", {}).get("messages")):
        return {}
    titles = dict(SpeakerRole.choices) | {NO_SPEAKER: _("Not a speaker")}
    speakers = {
        each.label: {
            "label": each.label,
            "id": f"speaker-{position}",
            "name": SPEAKER_PREFIX + each.label,
            "title": titles[each.role],
            "chosen": form.chosen.get(each.label),
            "is_turn": each.label.startswith("#"),
        }
        for position, each in enumerate(reading.speakers)
    }
    return {
        "roles": titles,
        "speakers": [each for each in speakers.values() if not each["is_turn"]][:TURNS_SHOWN],
        "turns": [(speakers[turn.label], turn) for turn in reading.turns[:TURNS_SHOWN]],
        "turn_count": len(reading.turns),
    }


@require_POST
@page(ADMINS)
def show_reading(request: PageRequest) -> HttpResponse:
    form = TranscriptForm(request.POST)
    problems = form.errors.get("messages") if request.POST.get("messages", "").strip() else None
    return render(request, "customers/reading.html", reading_context(form) | {"problems": problems})


@require_POST
@page(ADMINS)
def create_trial_agent(request: PageRequest) -> HttpResponse:
    form = NewAgentForm(request.POST)
    given = valid(form)
    agent, _event = create_agent(request.user, given["slug"], form.settings())
    query = {"agent": agent.slug} | ({"space": given["space"].slug} if given["space"] else {})
    return done(request, _("Created %s.") % agent, to=reverse("try_conversation", query=query))
