from typing import Any

from django.db.models import Case, When
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from customers.actions import opt_outs
from customers.actions.audit import log_customer_opened
from customers.actions.creating import NewCustomer, create_customer
from customers.actions.customers import update_customer
from customers.forms import CustomerFilterForm, CustomerForm, NewCustomerForm, SwitchForm
from customers.queries.activity import only_overdue, with_activity
from customers.queries.briefings import brief
from customers.queries.customers import Profile, exact_match, get_customer, profiles, search
from customers.queries.memories import scopes_of
from customers.queries.overview import last_merge, overview
from facts.forms import PastForm
from facts.models import Kind
from runs.queries.agents import attachments_seen, settings_of, visible_agents
from spaces.access import CURATORS, STAFF, visible_spaces
from spaces.models import Actor
from spaces.paging import Page, paginate
from spaces.queries.opt_outs import is_opted_out
from spaces.values import parse
from spaces.views.base import PageRequest, done, page, posted, refusals_in, valid

AGENTS_SHOWN = 5


@page(STAFF)
def list_customers(request: PageRequest) -> HttpResponse:
    form = CustomerFilterForm(request.GET)
    listed: Page[Profile] = Page([])
    if form.is_valid():
        if "go" in request.GET and (found := exact_match(request.user, form.cleaned_data["q"])):
            return redirect(found)
        with refusals_in(form):
            matching = search(request.user, form.cleaned_data["q"], form.values(), partly=True)
            listed = paginate(
                only_overdue(request.user, matching) if form.cleaned_data["overdue"] else matching,
                request.GET.get("cursor"),
            ).map_all(lambda rows: profiles(request.user, rows))
    rows = listed.map_all(lambda customers: with_activity(request.user, customers))
    return render(request, "customers/list.html", {"form": form, "page": rows})


@page(STAFF)
def show_customer(request: PageRequest, customer: str) -> HttpResponse:
    viewer, found = request.user, get_customer(request.user, customer)
    log_customer_opened(viewer, found.code)
    form = PastForm(request.GET)
    shown = overview(
        viewer, found.code, as_of := form.moment, request.GET.get("cursor"), request.GET.get("earlier")
    )
    is_off = is_opted_out({"customer": found.code})
    spoken_with = {talk.run.agent.name for talk in shown.talks.items}
    context = {
        "customer": found,
        "form": form,
        "as_of": as_of,
        "is_off": is_off,
        "overview": shown,
        "merge": last_merge(found.code) if found.merged else None,
        "briefings": [] if as_of or is_off else next_briefings(viewer, found, spoken_with),
        "may_write": viewer.role in CURATORS and not as_of,
        "kinds": Kind.choices,
        "agents": visible_agents(viewer)
        .exclude(spaces=None)
        .order_by(Case(When(name__in=spoken_with, then=0), default=1), "name"),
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
    log_customer_opened(request.user, found.code)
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


@page(CURATORS)
def new_customer(request: PageRequest) -> HttpResponse:
    form = NewCustomerForm(posted(request), visible_spaces(request.user).order_by("id"))
    if form.is_valid():
        with refusals_in(form):
            create_customer(request.user, new := parse(NewCustomer, form.cleaned_data))
            return done(
                request, _("Created %s.") % (new.name or new.id), to=reverse("customer", args=[new.id])
            )
    context = {"form": form, "title": _("New customer"), "submit": _("Create"), "back": reverse("customers")}
    return render(request, "form.html", context)


@require_POST
@page(STAFF)
def switch_memory(request: PageRequest, customer: str) -> HttpResponse:
    enabled = valid(SwitchForm(request.POST))["memory"] == "on"
    event = opt_outs.switch_memory(request.user, customer, enabled)
    return done(request, _("Their memory is on.") if enabled else _("Their memory is off."), event)
