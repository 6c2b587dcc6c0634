"""The authorization code flow. Authlib does discovery, PKCE, state and nonce, and checks the ID token."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import MismatchingStateError
from authlib.integrations.django_client import OAuth
from django.http import HttpRequest
from django.utils.translation import gettext as _
from joserfc.errors import JoseError
from requests import RequestException

from spaces.errors import Forbidden, Unavailable
from spaces.slots import waiting_for
from spaces.sso.claims import Claims, nested
from spaces.sso.config import Provider

TIMEOUT_SECONDS = 5

logger = logging.getLogger("memory_admin.sso")


@cache
def client_for(provider: Provider) -> Any:
    return OAuth().register(
        "provider",
        client_id=provider.client_id,
        client_secret=provider.client_secret or None,
        server_metadata_url=f"{provider.issuer}/.well-known/openid-configuration",
        client_kwargs={
            "scope": provider.scopes,
            "code_challenge_method": "S256",
            "default_timeout": TIMEOUT_SECONDS,
        },
    )


def begin(request: HttpRequest, provider: Provider, callback: str, remember: dict[str, str]) -> str:
    """The provider's address to send the browser to. `finish` gives `remember` back."""
    client = client_for(provider)
    with asking_provider():
        started = client.create_authorization_url(callback)
    client.save_authorize_data(request, redirect_uri=callback, remember=remember, **started)
    return started["url"]


def finish(request: HttpRequest, provider: Provider) -> tuple[Claims, dict[str, str]]:
    client = client_for(provider)
    started = client.framework.get_state_data(request.session, request.GET.get("state"))
    audience = {"aud": {"essential": True, "values": [provider.client_id]}}
    with asking_provider():
        if started is None:
            raise MismatchingStateError
        token = client.authorize_access_token(request, claims_options=audience)
        # Without an ID token, `userinfo` would be whatever the answer held, unchecked.
        given = dict(token["userinfo"]) if "id_token" in token else {}
        lacks_groups = provider.rules and nested(given, provider.groups_claim) is None
        if given and (lacks_groups or "email" not in given) and "userinfo_endpoint" in client.server_metadata:
            more = dict(client.userinfo(token=token))
            # An address and its verification count only when they come from the same answer.
            source = given if "email" in given else more
            given = more | given | {name: source.get(name) for name in ("email", "email_verified")}
    return Claims.read(given, provider.groups_claim), started["remember"]


@contextmanager
def asking_provider() -> Iterator[None]:
    try:
        with waiting_for("sso"):
            yield
    except MismatchingStateError:
        raise Forbidden(_("This login has expired, or began in another browser. Try again.")) from None
    except (AuthlibBaseError, JoseError) as error:
        logger.warning("Single sign-on failed: %r", str(error)[:300])
        raise Forbidden(_("The identity provider did not confirm the login (%s).") % error.error) from None
    except (RequestException, Unavailable) as error:
        logger.warning("The identity provider did not answer: %s", error)
        raise Unavailable(_("The identity provider cannot be reached. Try again later.")) from None
