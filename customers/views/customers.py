from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from customers.actions.customers import update_customer
from customers.forms import CustomerFilterForm, CustomerForm
from customers.queries.briefings import brief, briefing_seen
from customers.queries.customers import Profile, exact_match, get_customer, profiles, search
from customers.queries.memories import get_memory, memories, scopes_of, with_quotes
from facts.actions import closing, pruning
from facts.forms import PastForm
from facts.summaries import summarise
from runs.queries.agents import attachments_seen, settings_of, visible_agents
from runs.queries.runs import visible_runs
from spaces.access import STAFF
from spaces.merged import ids_of
from spaces.models import Actor
from spaces.paging import Page, paginate
from spaces.views.base import PageRequest, done, page, posted, refusals_in

AGENTS_SHOWN = 5
CONVERSATIONS_SHOWN = 10


@page(STAFF)
def list_customers(request: PageRequest) -> HttpResponse:
    form = CustomerFilterForm(request.GET)
    listed: Page[Profile] = Page([])
    if form.is_valid():
        if "go" in request.GET and (found := exact_match(request.user, form.cleaned_data["q"])):
            return redirect(found)
        with refusals_in(form):
            listed = paginate(
                search(request.user, form.cleaned_data["q"], form.values(), partly=True),
                request.GET.get("cursor"),
            ).map_all(lambda rows: profiles(request.user, rows))
    return render(request, "customers/list.html", {"form": form, "page": listed})


@page(STAFF)
def show_customer(request: PageRequest, customer: str) -> HttpResponse:
    viewer, found = request.user, get_customer(request.user, customer)
    runs = (
        visible_runs(viewer)
        .filter(conversation__customer__in=ids_of(found.code), draft=False)
        .select_related("conversation")
    )
    form = PastForm(request.GET)
    if as_of := form.moment:
        runs = runs.filter(Q(started_at__lte=as_of) | Q(ended_at__lte=as_of))
    conversations = list(runs.defer("messages", "document", "dropped").order_by("-id")[:CONVERSATIONS_SHOWN])
    context = {
        "customer": found,
        "form": form,
        "as_of": as_of,
        "briefings": []
        if as_of
        else next_briefings(viewer, found, {run.agent.name for run in conversations}),
        "page": paginate(
            with_quotes(memories(viewer, found.code, as_of=as_of), as_of), request.GET.get("cursor")
        ),
        "conversations": [(run, briefing_seen(viewer, run)) for run in conversations],
    }
    return render(request, "customers/customer.html", context)


def next_briefings(
    viewer: Actor, customer: Profile, spoken_with: set[str]
) -> list[tuple[Any, dict[str, Any]]]:
    """From the agents that know the customer, or from any if their memories name none."""
    names = spoken_with | {
        scope.labels["agent"] for scope in scopes_of(viewer, customer.code) if "agent" in scope.labels
    }
    known = list(visible_agents(viewer).filter(name__in=names)[:AGENTS_SHOWN])
    spaces = scopes_of(viewer, customer.code).values("space")
    known = known or list(visible_agents(viewer).filter(spaces__in=spaces).distinct()[:AGENTS_SHOWN])
    if not known and customer.values:  # An attribute is told even where there is no memory.
        known = list(visible_agents(viewer).exclude(spaces=None)[:AGENTS_SHOWN])
    agents = map(settings_of, known)
    return [(agent, brief(agent, attachments_seen(viewer, agent), customer.code)) for agent in agents]


@page(STAFF)
def edit_customer(request: PageRequest, customer: str) -> HttpResponse:
    found = get_customer(request.user, customer)
    form = CustomerForm(posted(request), found)
    if form.is_valid():
        with refusals_in(form):
            event = update_customer(request.user, found.code, form.identity(), form.values())
            return done(request, _("Saved."), event, to=found.get_absolute_url())
    intro = _("A value that you set here is never overwritten by extraction.")
    return render(
        request,
        "form.html",
        {"form": form, "title": str(found), "intro": intro, "back": found.get_absolute_url()},
    )


@require_POST
@page(STAFF)
def remove_memory(request: PageRequest, customer: str, fact_id: int) -> HttpResponse:
    fact, event = pruning.exclude(*get_memory(request.user, customer, fact_id))
    return done(request, _("Removed “%s”.") % summarise(fact.summary), event)


@require_POST
@page(STAFF)
def close_memory(request: PageRequest, customer: str, fact_id: int) -> HttpResponse:
    fact, event = closing.close(*get_memory(request.user, customer, fact_id))
    return done(request, _("Marked “%s” as done.") % summarise(fact.summary), event)


@require_POST
@page(STAFF)
def reopen_memory(request: PageRequest, customer: str, fact_id: int) -> HttpResponse:
    fact, event = closing.reopen(*get_memory(request.user, customer, fact_id))
    return done(request, _("Reopened “%s”.") % summarise(fact.summary), event)
