from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from runs.actions.agents import configure_agent, create_agent, delete_agent
from runs.forms import AgentForm, ExamplesForm, NewAgentForm
from runs.mcp_clients import snippets
from runs.queries.agents import attachments_seen, get_agent, settings_of, visible_agents
from runs.queries.unwanted import would_drop
from runs.tools import tools_of
from spaces.access import ADMINS, CURATORS, visible_spaces
from spaces.models import Space
from spaces.paging import paginate
from spaces.views.base import PageRequest, done, page, posted, refusals_in, valid


@page(CURATORS)
def list_agents(request: PageRequest) -> HttpResponse:
    agents = visible_agents(request.user).prefetch_related(
        Prefetch("spaces", Space.objects.filter(id__in=visible_spaces(request.user).values("id")))
    )
    listed = paginate(agents, request.GET.get("cursor"), order=["id"]).map(settings_of)
    return render(request, "runs/agents.html", {"page": listed})


@page(ADMINS)
def new_agent(request: PageRequest) -> HttpResponse:
    form = NewAgentForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            agent, _event = create_agent(request.user, form.cleaned_data["slug"], form.settings())
            return done(request, _("Created %s.") % agent, to=agent.get_absolute_url())
    context = {"form": form, "title": _("New agent"), "submit": _("Create"), "back": reverse("agents")}
    return render(request, "form.html", context)


@page(ADMINS)
def edit_agent(request: PageRequest, agent: str) -> HttpResponse:
    found = get_agent(request.user, agent)
    form = AgentForm(posted(request), found, attachments_seen(request.user, found))
    if form.is_valid():
        with refusals_in(form):
            configure_agent(request.user, found, form.settings())
            return done(request, _("Saved %s.") % found)
    keys = found.actor.keys.filter(revoked_at=None).order_by("id")
    context = {
        "agent": found,
        "form": form,
        "keys": keys,
        "snippets": snippets(request.build_absolute_uri(reverse("mcp")).removesuffix("/mcp")),
        "functions": [tool.as_function for tool in tools_of(found)],
    }
    return render(request, "runs/agent.html", context)


@require_POST
@page(ADMINS)
def remove_agent(request: PageRequest, agent: str) -> HttpResponse:
    delete_agent(request.user, get_agent(request.user, agent))
    return done(request, _("Deleted %s.") % agent, to=reverse("agents"))


@require_POST
@page(ADMINS)
def preview_never_remember(request: PageRequest, agent: str) -> HttpResponse:
    examples = valid(ExamplesForm(request.POST))["never_remember"]
    matches = would_drop(request.user, get_agent(request.user, agent), examples)
    return render(request, "runs/would_drop.html", {"matches": matches})
