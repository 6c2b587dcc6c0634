from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from spaces.access import ADMINS, STAFF
from spaces.actions import links, people
from spaces.actions.workspace import set_up
from spaces.errors import Conflict
from spaces.forms import FirstAdminForm, NewPersonForm, PersonForm, SetupForm
from spaces.models import LoginLink, Space, Workspace
from spaces.paging import paginate
from spaces.queries import actors
from spaces.views.base import PageRequest, done, page, posted, refusals_in
from spaces.views.logins import start_session


def setup(request: PageRequest, token: str) -> HttpResponse:
    people.check_setup_token(token)
    form = SetupForm(posted(request), initial=model_to_dict(Workspace.current()))
    if form.is_valid():
        with refusals_in(form):
            admin = set_up(token, **form.cleaned_data)
            start_session(request, admin)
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
            return show_link(request, links.invite(request.user, **form.cleaned_data))
    context = {
        "form": form,
        "title": _("Invite a person"),
        "intro": _("You get a one-time link to send to them."),
        "submit": _("Invite"),
        "back": reverse("people"),
    }
    return render(request, "form.html", context)


@require_POST
@page(ADMINS)
def create_link(request: PageRequest, username: str) -> HttpResponse:
    return show_link(request, links.create_link(request.user, actors.get_person(username)))


def show_link(request: PageRequest, link: LoginLink) -> HttpResponse:
    address = request.build_absolute_uri(link.get_absolute_url())
    return render(request, "people/new_link.html", {"link": link, "address": address})


@page(ADMINS)
def change_person(request: PageRequest, username: str) -> HttpResponse:
    person = actors.get_person(username)
    form = PersonForm(posted(request), initial=model_to_dict(person, ["role", "spaces", "is_active"]))
    if form.is_valid():
        with refusals_in(form):
            people.update_person(request.user, person, **form.cleaned_data)
            return done(request, _("Saved %s.") % person, to=reverse("people"))
    context = {"form": form, "title": person.name, "back": reverse("people")}
    if person.uses_sso and person.identity.follows_groups:
        context["intro"] = _(
            "Their groups at the identity provider set the role and spaces again at each login."
        )
    return render(request, "form.html", context)


@page(STAFF)
def change_password(request: PageRequest) -> HttpResponse:
    if not request.user.has_password_login:
        raise Conflict(_("You log in without a password, so there is none to change."))
    form = PasswordChangeForm(request.user, posted(request))
    form.fields["new_password1"].help_text = FirstAdminForm.base_fields["password"].help_text
    if form.is_valid():
        people.change_own_password(request.user, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, request.user)
        return done(request, _("Your password is changed."), to=reverse("home"))
    return render(
        request, "form.html", {"form": form, "title": _("Change your password"), "back": reverse("home")}
    )
