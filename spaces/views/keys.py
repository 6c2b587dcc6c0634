from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from spaces.access import ADMINS
from spaces.actions import keys
from spaces.forms import KeyForm, RotationForm
from spaces.paging import paginate
from spaces.queries import actors
from spaces.views.base import PageRequest, done, page, posted, refusals_in


@page(ADMINS)
def list_keys(request: PageRequest) -> HttpResponse:
    return render(request, "people/keys.html", {"page": paginate(actors.keys(), request.GET.get("cursor"))})


@page(ADMINS)
def create_key(request: PageRequest) -> HttpResponse:
    form = KeyForm(posted(request), initial={"agent": request.GET.get("agent")})
    if form.is_valid():
        with refusals_in(form):
            key, secret = keys.create_key(request.user, **form.cleaned_data)
            return render(request, "people/new_key.html", {"key": key, "secret": secret})
    context = {"form": form, "title": _("Create a key"), "submit": _("Create"), "back": reverse("keys")}
    return render(request, "form.html", context)


@page(ADMINS)
def rotate_key(request: PageRequest, key_id: int) -> HttpResponse:
    old, form = actors.get_key(key_id), RotationForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            key, secret = keys.rotate_key(request.user, key_id, **form.cleaned_data)
            old.refresh_from_db()
            return render(request, "people/new_key.html", {"key": key, "secret": secret, "old": old})
    context = {
        "form": form,
        "title": _("Rotate “%s”") % old.name,
        "intro": _("The new key has the same role, agent, spaces and pin."),
        "submit": _("Rotate"),
        "back": reverse("keys"),
    }
    return render(request, "form.html", context)


@require_POST
@page(ADMINS)
def revoke_key(request: PageRequest, key_id: int) -> HttpResponse:
    event = keys.revoke_key(request.user, key_id)
    return done(request, _("Revoked “%s”.") % event.detail["name"])
