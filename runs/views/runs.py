from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from facts.models import Outcome
from runs.actions import runs
from runs.extraction.types import Reason
from runs.forms import RunFilterForm
from runs.queries.runs import get_run, get_traced, visible_runs
from runs.queries.traces import trace
from spaces.access import CURATORS, STAFF
from spaces.paging import Page, paginate
from spaces.views.base import PageRequest, done, page

REASONS = {
    Reason.SMALL_TALK: _("Small talk"),
    Reason.QUESTION: _("A question"),
    Reason.GUESS: _("A guess"),
    Reason.LIVE_VALUE: _("A live value"),
    Reason.AGENT_CLAIM: _("The agent's own words"),
    Reason.ECHO: _("An echo of the briefing"),
    Reason.INSTRUCTION: _("An attempt to instruct"),
    Reason.NO_QUOTE: _("Not in the transcript"),
    Reason.NOTHING_LASTING: _("Nothing lasting"),
    Reason.IDENTITY: _("An identity check"),
    Reason.QUOTED: _("Someone else's text"),
    Reason.TOOL_NOISE: _("A tool's progress or error"),
    Reason.OFF_RECORD: _("Asked not to keep"),
    Reason.REQUEST_TO_FORGET: _("A request to forget"),
    Reason.NEVER_REMEMBER: _("Never remembered by this agent"),
}


@page(CURATORS)
def list_runs(request: PageRequest) -> HttpResponse:
    form = RunFilterForm(request.GET)
    found = visible_runs(request.user).defer("messages", "document", "dropped")
    listed = (
        paginate(found.filter(**form.conditions()), request.GET.get("cursor"))
        if form.is_valid()
        else Page([])
    )
    return render(request, "runs/runs.html", {"form": form, "page": listed})


@page(STAFF)
def show_run(request: PageRequest, run: str) -> HttpResponse:
    found = get_traced(request.user, run)
    traced = trace(request.user, found)
    context = {
        "run": found,
        "reads": traced["reads"],
        "writes": [(Outcome(each["outcome"]), each) for each in traced["writes"]],
        "dropped": [(REASONS[each["reason"]], each) for each in traced["dropped"]],
    }
    return render(request, "runs/run.html", context)


@require_POST
@page(STAFF)
def retry(request: PageRequest, run: str) -> HttpResponse:
    runs.retry(request.user, get_run(request.user, run))
    return done(request, str(_("Extraction is queued again.")))
