from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from customers.actions.conversations import get_conversation
from customers.actions.drafts import keep_draft
from customers.queries.drafts import kept_as, preview_seen
from runs.actions.audit import log_transcript_opened
from runs.queries.runs import get_traced
from runs.views.runs import run_context
from spaces.access import ADMINS, STAFF
from spaces.views.base import PageRequest, done, page


@page(STAFF)
def show_run(request: PageRequest, run: str) -> HttpResponse:
    found = get_traced(request.user, run)
    log_transcript_opened(request.user, found)
    context = run_context(request.user, found)
    if found.draft and found.is_conversation and found.ended_at:
        context |= {"preview": preview_seen(request.user, found), "kept": kept_as(request.user, found)}
    return render(request, "runs/run.html", context)


@require_POST
@page(ADMINS)
def keep(request: PageRequest, run: str) -> HttpResponse:
    kept = keep_draft(request.user, get_conversation(request.user, run))
    return done(request, _("Kept. This is the real run."), to=kept.get_absolute_url())
