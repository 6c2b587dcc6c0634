from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from spaces.access import ADMINS, Grant
from spaces.actions import people, spaces
from spaces.forms import AccessForm, NewSpaceForm
from spaces.queries.actors import get_actor
from spaces.views.base import PageRequest, done, page, posted, refusals_in, space_page, valid


@page(ADMINS)
def create_space(request: PageRequest) -> HttpResponse:
    form = NewSpaceForm(posted(request))
    if form.is_valid():
        name, slug = form.cleaned_data["name"], form.cleaned_data["slug"]
        with refusals_in(form):
            slug = slug or slugify(name, allow_unicode=True)[:64]
            space, _event = spaces.create_space(request.user, slug, name, form.cleaned_data["form"])
            return done(request, _("Created %s.") % space, to=space.get_absolute_url())
    context = {"form": form, "title": _("New space"), "submit": _("Create"), "back": reverse("home")}
    return render(request, "form.html", context)


@require_POST
@space_page(ADMINS)
def allow(request: PageRequest, grant: Grant) -> HttpResponse:
    access = valid(AccessForm(request.POST))
    people.allow(grant, **access)
    return done(request, _("Saved access for %s.") % access["actor"])


@require_POST
@space_page(ADMINS)
def disallow(request: PageRequest, grant: Grant, actor_id: int) -> HttpResponse:
    actor = get_actor(actor_id)
    people.disallow(grant, actor)
    return done(request, _("%s no longer has access.") % actor)
