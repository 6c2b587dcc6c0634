"""The ways in: a password, the identity provider, and a one-time link."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from spaces.actions import identities, links
from spaces.actions.keys import hashed
from spaces.errors import Forbidden, Refused
from spaces.forms import NewPasswordForm
from spaces.models import Actor, LoginLink
from spaces.sso.config import Provider
from spaces.views.base import posted, refusals_in

# Groups are read only at login, so this is how long a change at the provider can take to arrive.
SSO_SESSION = timedelta(hours=12)


def ways_in() -> dict[str, Any]:
    return {"passwords": settings.PASSWORD_LOGIN, "provider_name": settings.OIDC and settings.OIDC.name}


def start_session(request: HttpRequest, person: Actor) -> None:
    auth.login(request, person, backend="django.contrib.auth.backends.ModelBackend")


def login(request: HttpRequest) -> HttpResponse:
    if request.method not in ("GET", "HEAD") and not settings.PASSWORD_LOGIN:
        raise Forbidden(_("Logging in with a password is switched off."))
    view = LoginView.as_view(template_name="people/login.html", extra_context=ways_in())
    return view(request)  # type: ignore[return-value]


def login_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, since mail and chat programs open links to preview them."""
    link = links.find_link(hashed(token))
    is_rescue = link.kind == LoginLink.Kind.RESCUE
    if is_rescue and request.method == "POST":
        start_session(request, links.use_link(link.digest))
        request.session.set_expiry(SSO_SESSION)
        return redirect("home")
    form = NewPasswordForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            start_session(request, links.use_link(link.digest, form.cleaned_data["password"]))
            return redirect("home")
    context = ways_in() | {"form": form, "person": link.person, "token": token, "is_rescue": is_rescue}
    return render(request, "people/use_link.html", context)


def configured_provider() -> Provider:
    if settings.OIDC is None:
        raise Http404
    return settings.OIDC


@require_GET
def sso_begin(request: HttpRequest) -> HttpResponse:
    """Reached by a link: the policy's `form-action` would stop a form's redirect to the provider."""
    from spaces.sso import client  # noqa: PLC0415 (most installations never need Authlib)

    provider, token, to = configured_provider(), request.GET.get("link"), request.GET.get("next", "")
    is_ours = to.startswith("/") and url_has_allowed_host_and_scheme(to, allowed_hosts=None)
    remember = {"next": to if is_ours else reverse("home"), "link": hashed(token) if token else ""}
    callback = request.build_absolute_uri(reverse("sso_callback"))
    try:
        return redirect(client.begin(request, provider, callback, remember))
    except Refused as error:
        return refusal(request, error)


@require_GET
def sso_callback(request: HttpRequest) -> HttpResponse:
    from spaces.sso import client  # noqa: PLC0415 (as above)

    provider = configured_provider()
    try:
        claims, remembered = client.finish(request, provider)
    except Refused as error:
        return refusal(request, error)
    try:
        person = identities.admit(provider, claims, remembered["link"])
    except Refused as error:
        # No username has a colon, so this cannot pause anyone's password.
        credentials = {"username": f"sso:{claims.subject}"[:150]}
        auth.user_login_failed.send(sender=__name__, credentials=credentials, request=request)
        return refusal(request, error)
    start_session(request, person)
    request.session.set_expiry(SSO_SESSION)
    return redirect(remembered["next"])


def refusal(request: HttpRequest, error: Refused) -> HttpResponse:
    return render(request, "people/not_logged_in.html", {"reason": str(error)}, status=error.status)
