from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from insights import figures
from insights.actions import refreshing, themes
from insights.forms import NeverRememberForm
from insights.inputs import Exclusion, Unwanted
from insights.models import Digest
from insights.queries.activity import Activity
from insights.queries.counts import list_counts
from insights.queries.empty_recalls import commonest
from insights.queries.themes import detail, get_theme, outlines
from spaces.access import ADMINS, CURATORS, Grant
from spaces.errors import NotFound
from spaces.models import Job
from spaces.values import parse
from spaces.views.base import PageRequest, chosen_id, done, space_page, valid

PERIODS = (7, 30, 60, 90)
DEFAULT_PERIOD = 30


@space_page(CURATORS)
def insights(request: PageRequest, grant: Grant) -> HttpResponse:
    space, asked = grant.space, chosen_id(request, "days")
    days = asked if asked and asked in PERIODS else DEFAULT_PERIOD
    activity, counts, found = Activity.with_calls(space, days), list_counts(space), outlines(grant)
    context = {
        "periods": PERIODS,
        "days": days,
        "activity": activity,
        "charts": figures.charts(activity),
        "counts": counts,
        "lists": figures.fact_lists(space, counts),
        "themes": found,
        "maps": figures.theme_maps(found),
        "digest": Digest.objects.filter(space=space).first(),
        "job": space.jobs.filter(kind=Job.Kind.INSIGHTS).order_by("id").last(),
        "empty_queries": commonest(grant, activity.since),
    }
    return render(request, "insights/insights.html", context | panel(request, grant))


def panel(request: PageRequest, grant: Grant) -> dict[str, Any]:
    if not (theme_id := chosen_id(request, "theme")):
        return {}
    try:
        chosen = detail(get_theme(grant, theme_id))
    except NotFound:
        return {"is_gone": True}
    form = NeverRememberForm(None, grant.space, initial={"examples": chosen.common_sentences})
    return {"chosen": chosen, "form": form}


@require_POST
@space_page(CURATORS)
def refresh(request: PageRequest, grant: Grant) -> HttpResponse:
    refreshing.start(grant)
    return done(request, _("Insights are being updated."))


@require_POST
@space_page(CURATORS)
def exclude(request: PageRequest, grant: Grant, theme_id: int) -> HttpResponse:
    seen = parse(Exclusion, {name: request.POST.get(name) for name in Exclusion.model_fields})
    event = themes.exclude_theme(grant, get_theme(grant, theme_id), seen)
    count = event.detail["count"]
    message = ngettext("Excluded %d fact from search.", "Excluded %d facts from search.", count)
    return done(request, message % count, event)


@require_POST
@space_page(ADMINS)
def never_remember(request: PageRequest, grant: Grant, theme_id: int) -> HttpResponse:
    unwanted = parse(Unwanted, valid(NeverRememberForm(request.POST, grant.space)))
    themes.never_remember(grant, get_theme(grant, theme_id), unwanted)
    return done(request, _("Added to “Never remember” in the settings of %s.") % unwanted.agent)
