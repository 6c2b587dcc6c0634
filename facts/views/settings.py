from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from facts.actions import settings as actions
from facts.forms import RecallForm, SettingsForm
from spaces.access import ADMINS, Grant
from spaces.forms import AccessForm
from spaces.models import Job
from spaces.views.base import PageRequest, done, posted, refusals_in, space_page

FAILURES_SHOWN = 5


@space_page(ADMINS)
def settings(request: PageRequest, grant: Grant) -> HttpResponse:
    form = SettingsForm(posted(request), grant.space)
    if form.is_valid():
        with refusals_in(form):
            return done(request, _("Settings saved."), actions.configure(grant, form.changes())[0])
    accesses = grant.space.accesses.select_related("actor").order_by("actor__role", "actor__name")
    context = {
        "form": form,
        "trial": RecallForm(initial=last_question(grant)),
        "embedding_job": grant.space.jobs.filter(kind__in=[Job.Kind.REEMBED, Job.Kind.EMBED_MISSING])
        .order_by("id")
        .last(),
        "consolidation_job": grant.space.jobs.filter(kind=Job.Kind.CONSOLIDATE).order_by("id").last(),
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
