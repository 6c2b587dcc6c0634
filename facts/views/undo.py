from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from facts.actions.undoing import PartlyBuiltUpon, staying, undo
from spaces.access import CURATORS
from spaces.queries.events import get_event
from spaces.views.base import PageRequest, done, logged_in, page


@require_POST
@logged_in
def undo_event(request: PageRequest, event_id: int) -> HttpResponse:
    try:
        return done(request, _("Undone."), undo(request.user, event_id))
    except PartlyBuiltUpon:
        offer = reverse("undo_rest", args=[event_id])
        return HttpResponseClientRedirect(offer) if request.htmx else redirect(offer)


@page(CURATORS)
def undo_rest(request: PageRequest, event_id: int) -> HttpResponse:
    event = get_event(request.user, event_id)
    log = (
        reverse("log", args=[event.space.slug], query={"event": event.pk}) if event.space else reverse("home")
    )
    if request.method == "POST":
        return done(
            request,
            _("Undone, apart from what had changed since."),
            undo(request.user, event_id, rest=True),
            to=log,
        )
    return render(request, "facts/undo_rest.html", {"event": event, "staying": staying(event), "back": log})
