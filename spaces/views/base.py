"""What every page shares: the login check, the grant, and how an action answers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from spaces.access import Grant, open_space, require
from spaces.errors import Conflict, Invalid, Refused, Unavailable, for_people
from spaces.models import Actor, Event, Role
from spaces.queries.workspace import workspace_zone
from spaces.read_only import refuse_viewers_changes
from spaces.views.errors import error_response
from spaces.zones import zone_names

View = Callable[..., HttpResponse]


class PageRequest(HttpRequest):
    user: Actor
    htmx: HtmxDetails
    grant: Grant


def reader_zone(request: HttpRequest) -> ZoneInfo:
    """The browser's, once console.js has left it in a cookie."""
    name = request.COOKIES.get("zone", "")
    return ZoneInfo(name) if name in zone_names() else workspace_zone()


def logged_in(view: View) -> View:
    @wraps(view)
    def guarded(request: PageRequest, **arguments: Any) -> HttpResponse:
        if request.user.is_authenticated:
            refuse_viewers_changes(request, request.user)
            with timezone.override(reader_zone(request)):
                return view(request, **arguments)
        if request.htmx:  # Leaving the page would lose what was typed.
            return error_response(request, 401, _("Your login has expired. Log in again, then repeat this."))
        return redirect_to_login(request.get_full_path())

    return guarded


def page(roles: tuple[Role, ...]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: PageRequest, **arguments: Any) -> HttpResponse:
            require(request.user, roles)
            return view(request, **arguments)

        return logged_in(guarded)

    return decorate


def space_page(roles: tuple[Role, ...]) -> Callable[[View], View]:
    """The view takes a grant in place of the slug in its URL."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: PageRequest, slug: str, **arguments: Any) -> HttpResponse:
            request.grant = open_space(request.user, slug, roles)
            return view(request, request.grant, **arguments)

        return logged_in(guarded)

    return decorate


def done(request: PageRequest, message: str, event: Event | None = None, to: str = "") -> HttpResponse:
    """Show a toast, with Undo if the event has one, on the page that the reader was on or on `to`."""
    messages.success(request, message, extra_tags=str(event.pk) if event and event.undoable else "")
    if to:
        return HttpResponseClientRedirect(to) if request.htmx else redirect(to)
    return go_back(request)


def refused(request: PageRequest, error: Refused) -> HttpResponse:
    """For a page that was out of date: say so, and show it as it is now."""
    messages.error(request, for_people(str(error)))
    return go_back(request)


def go_back(request: PageRequest) -> HttpResponse:
    back = request.htmx.current_url or request.headers.get("Referer", "")
    return redirect(back if url_has_allowed_host_and_scheme(back, request.get_host()) else "home")


@contextmanager
def refusals_in(form: BaseForm) -> Iterator[None]:
    """Show an action's refusal on the form, which keeps what was typed."""
    try:
        yield
    except (Conflict, Invalid, Unavailable) as error:
        name, _colon, cause = str(error).partition(": ")
        field = next((each for each in (name, f"a.{name}") if each in form.fields), None)
        form.add_error(field, capfirst(cause) if field else for_people(str(error)))


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def chosen_id(request: HttpRequest, name: str) -> int | None:
    """The row that the address selects, as in `?fact=12`."""
    value = request.GET.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 19 else None


def valid(form: BaseForm) -> dict[str, Any]:
    """The data of a form that has no page of its own; its errors show in a toast."""
    if not form.is_valid():
        raise Invalid(
            " ".join(f"{capfirst(field.label)}: {error}" for field in form for error in field.errors)
        )
    return form.cleaned_data
