from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from facts.actions import consolidating
from spaces.access import CURATORS, Grant
from spaces.errors import NotFound
from spaces.views.base import PageRequest, done, space_page


@require_POST
@space_page(CURATORS)
def consolidate(request: PageRequest, grant: Grant) -> HttpResponse:
    dry_run = "dry_run" in request.POST
    consolidating.start(grant, dry_run)
    return done(request, _("The dry run has started.") if dry_run else _("Consolidation has started."))


@space_page(CURATORS)
def report(request: PageRequest, grant: Grant, event_id: int) -> HttpResponse:
    event = grant.space.events.filter(pk=event_id, verb__startswith="consolidate").first()
    if event is None:
        raise NotFound(_("There is no event %d.") % event_id)
    sections = {name: event.detail[name] for name in ("groups", "folds")}
    facts = grant.space.facts.in_bulk([pk for section in sections.values() for ids in section for pk in ids])
    shown = {
        name: [[facts[pk] for pk in ids if pk in facts] for ids in section]
        for name, section in sections.items()
    }
    return render(request, "facts/report.html", {"event": event, **shown})
