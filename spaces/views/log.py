from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from spaces.access import CURATORS, Grant
from spaces.actions.undo import undo
from spaces.forms import LogFilterForm
from spaces.paging import Page, paginate
from spaces.queries import events
from spaces.views.base import Visit, chosen_id, done, logged_in, space_page


@space_page(CURATORS)
def log(request: Visit, grant: Grant) -> HttpResponse:
    form = LogFilterForm(request.GET)
    listed = (
        paginate(events.log(grant, **form.cleaned_data), request.GET.get("cursor"))
        if form.is_valid()
        else Page([])
    )
    if event_id := chosen_id(request, "event"):
        chosen = events.log(grant).filter(pk=event_id).first()
    else:
        chosen = next(iter(listed.items), None)
    context = {"form": form, "page": listed, "chosen": chosen, "raw": chosen and events.with_changes(chosen)}
    return render(request, "spaces/log.html", context)


@require_POST
@logged_in
def undo_event(request: Visit, event_id: int) -> HttpResponse:
    return done(request, _("Undone."), undo(request.user, event_id))
