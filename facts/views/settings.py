from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from facts.actions import consolidating
from facts.actions import settings as actions
from facts.embedding.catalogue import MODELS
from facts.forms import RecallForm, SettingsForm
from spaces.access import ADMINS, Grant
from spaces.forms import AccessForm
from spaces.models import Job
from spaces.views.base import Visit, done, posted, refusals_in, space_page

FAILURES_SHOWN = 5


@space_page(ADMINS)
def settings(request: Visit, grant: Grant) -> HttpResponse:
    form = SettingsForm(posted(request), grant.space)
    if form.is_valid():
        with refusals_in(form):
            return done(request, _("Settings saved."), actions.configure(grant, form.changes())[0])
    accesses = grant.space.accesses.select_related("actor").order_by("actor__role", "actor__name")
    context = {
        "form": form,
        "trial": RecallForm(initial=last_question(grant)),
        "models": MODELS,
        "embedding_job": grant.space.jobs.filter(task__in=actions.EMBEDDING_TASKS).order_by("id").last(),
        "consolidation_job": grant.space.jobs.filter(task=consolidating.TASK).order_by("id").last(),
        "failures": grant.space.jobs.filter(status=Job.Status.FAILED).order_by("-id")[:FAILURES_SHOWN],
        "accesses": accesses,
        "keys": grant.space.keys.filter(revoked_at=None).select_related("actor").order_by("id"),
        "access_form": AccessForm(),
    }
    return render(request, "facts/settings.html", context)


def last_question(grant: Grant) -> dict[str, str]:
    """A real query to preview with, so that the admin need not invent one."""
    event = grant.space.events.filter(verb="recall").select_related("scope").order_by("id").last()
    return {"query": event.detail["query"], "scope": str(event.scope)} if event else {}


@require_POST
@space_page(ADMINS)
def preview(request: Visit, grant: Grant) -> HttpResponse:
    form, trial = SettingsForm(request.POST, grant.space), RecallForm(request.POST)
    for each in (form, trial):
        if not each.is_valid():
            return render(request, "facts/preview.html", {"form": each})
    seen = actions.preview(grant, form.changes(), trial.question())
    context = {"preview": seen, "changes_threshold": "dedupe_threshold" in form.changed_data}
    return render(request, "facts/preview.html", context)
