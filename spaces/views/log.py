from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from spaces.access import ADMINS, CURATORS, Grant
from spaces.changes import before_and_after
from spaces.forms import LogFilterForm, WorkspaceLogFilterForm
from spaces.models import Event
from spaces.paging import paginate
from spaces.queries import events
from spaces.views.base import PageRequest, chosen_id, page, space_page


@space_page(CURATORS)
def log(request: PageRequest, grant: Grant) -> HttpResponse:
    form = LogFilterForm(request.GET)
    found = events.log(grant, **form.conditions()) if form.is_valid() else Event.objects.none()
    return render(request, "spaces/log.html", {"form": form} | shown(request, found, events.log(grant)))


@page(ADMINS)
def workspace_log(request: PageRequest) -> HttpResponse:
    form = WorkspaceLogFilterForm(request.GET)
    found = (
        events.workspace_log(request.user, **form.cleaned_data) if form.is_valid() else Event.objects.none()
    )
    conditions = urlencode({name: value for name, value in form.cleaned_data.items() if value})
    context = {"form": form, "export_url": f"{reverse('api:export_log')}?{conditions}"}
    visible = events.workspace_log(request.user)
    return render(request, "spaces/workspace_log.html", context | shown(request, found, visible))


def shown(request: PageRequest, found: QuerySet[Event], visible: QuerySet[Event]) -> dict[str, Any]:
    """A page of what was found, beside the event that the address chooses, or else the first."""
    listed, event_id = paginate(found, request.GET.get("cursor")), chosen_id(request, "event")
    chosen = visible.filter(pk=event_id).first() if event_id else next(iter(listed.items), None)
    raw = events.with_changes(chosen) if chosen else None
    return {"page": listed, "chosen": chosen, "raw": raw, "changes": raw and before_and_after(raw["changes"])}
