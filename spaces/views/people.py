from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from spaces.access import ADMINS, STAFF
from spaces.actions import people
from spaces.actions.workspace import set_up
from spaces.forms import FirstAdminForm, NewPersonForm, PersonForm, SetupForm
from spaces.models import Space, Workspace
from spaces.paging import paginate
from spaces.queries import actors
from spaces.views.base import PageRequest, done, page, posted, refusals_in


def setup(request: PageRequest, token: str) -> HttpResponse:
    people.check_setup_token(token)
    form = SetupForm(posted(request), initial=model_to_dict(Workspace.current()))
    if form.is_valid():
        with refusals_in(form):
            admin = set_up(token, **form.cleaned_data)
            login(request, admin, backend="django.contrib.auth.backends.ModelBackend")
            return redirect(Space.objects.order_by("id").first() or "home")
    return render(request, "people/setup.html", {"form": form})


@page(ADMINS)
def list_people(request: PageRequest) -> HttpResponse:
    everyone = paginate(actors.people(), request.GET.get("cursor"), order=["id"])
    return render(request, "people/list.html", {"page": everyone})


@page(ADMINS)
def add_person(request: PageRequest) -> HttpResponse:
    form = NewPersonForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            person = people.create_person(request.user, **form.cleaned_data)
            return done(request, _("Added %s.") % person, to=reverse("people"))
    return render(request, "form.html", {"form": form, "title": _("Add a person"), "back": reverse("people")})


@page(ADMINS)
def change_person(request: PageRequest, username: str) -> HttpResponse:
    person = actors.get_person(username)
    form = PersonForm(posted(request), initial=model_to_dict(person, ["role", "spaces", "is_active"]))
    if form.is_valid():
        with refusals_in(form):
            people.update_person(request.user, person, **form.cleaned_data)
            if person == request.user:
                update_session_auth_hash(request, person)
            return done(request, _("Saved %s.") % person, to=reverse("people"))
    return render(request, "form.html", {"form": form, "title": person.name, "back": reverse("people")})


@page(STAFF)
def change_password(request: PageRequest) -> HttpResponse:
    form = PasswordChangeForm(request.user, posted(request))
    form.fields["new_password1"].help_text = FirstAdminForm.base_fields["password"].help_text
    if form.is_valid():
        people.change_own_password(request.user, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, request.user)
        return done(request, _("Your password is changed."), to=reverse("home"))
    return render(
        request, "form.html", {"form": form, "title": _("Change your password"), "back": reverse("home")}
    )
