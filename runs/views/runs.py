from itertools import zip_longest
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from facts.models import Kind, Outcome
from runs.actions import runs
from runs.extraction.types import Reason
from runs.forms import RunFilterForm
from runs.models import Run, SpeakerRole
from runs.overlay import Overlay
from runs.queries.runs import get_run, matching, visible_runs
from runs.queries.traces import summary_json, trace
from spaces.access import CURATORS, STAFF
from spaces.models import Actor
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
    Reason.UNSUPPORTED: _("Not what the quote says"),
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
        paginate(matching(found, **form.cleaned_data), request.GET.get("cursor"))
        if form.is_valid()
        else Page([])
    )
    return render(request, "runs/runs.html", {"form": form, "page": listed})


def run_context(viewer: Actor, run: Run) -> dict[str, Any]:
    """For the page of any run. `customers` serves it, and adds what a conversation has."""
    traced = trace(viewer, run)
    writes = [
        each
        | {
            "outcome": Outcome(each["outcome"]),
            "title": _("Summary") if each.get("is_summary") else Kind(each.get("kind", Kind.FACT)).label,
        }
        for each in traced["writes"]
    ]
    dropped = [each | {"title": REASONS[each["reason"]]} for each in traced["dropped"]]
    roles = [SpeakerRole(message["role"]) for message in run.messages]
    overlay = Overlay([message["text"] for message in run.messages] or [run.document], writes, dropped)
    return {
        "run": run,
        "reads": traced["reads"],
        "usage": traced["usage"],
        "writes": writes,
        "summary": summary_json(viewer, run, traced["writes"]),
        "turns": list(zip_longest(roles, overlay.turns())) if run.messages or run.document else [],
        "unplaced": overlay.unplaced,
    }


@require_POST
@page(STAFF)
def retry(request: PageRequest, run: str) -> HttpResponse:
    runs.retry(request.user, get_run(request.user, run))
    return done(request, str(_("Extraction is queued again.")))
