"""An OpenID Connect provider on loopback."""

import json
from dataclasses import dataclass
from importlib.metadata import version
from operator import attrgetter
from urllib.parse import quote

import httpx
import pytest
from authlib.oauth2.rfc6749 import OAuth2Request

from spaces.sso.config import read_provider

GROUPS = {
    "platform": {"role": "admin"},
    "curators": {"role": "operator", "spaces": ["support", "not-made-yet"]},
    "auditors": {"role": "viewer", "spaces": ["support", "billing"]},
}


@dataclass
class MockProvider:
    url: str

    def has(self, subject, **claims):
        httpx.put(f"{self.url}/users/{quote(subject)}", json=claims).raise_for_status()

    def authorize(self, address, subject):
        """Where the provider sends the browser back to."""
        return httpx.post(address, data={"sub": subject}).headers["Location"]

    def log_in(self, client, subject, start="/login/sso", **claims):
        self.has(subject, **claims)
        return client.get(self.authorize(client.get(start)["Location"], subject))


def adapt_old_mock(patch):
    """The mock's last release for Python 3.11 uses names that Authlib's server half has since replaced."""
    from oidc_provider_mock._app import OpenIDCode  # noqa: PLC0415 (few tests need Flask)

    for name in ("redirect_uri", "data"):
        patch.setattr(OAuth2Request, name, property(attrgetter(f"payload.{name}")), raising=False)

    def claims(self, client):
        return {"iss": self.get_jwt_config(None)["iss"], "aud": [client.get_client_id()]}

    patch.setattr(OpenIDCode, "get_client_claims", claims)
    patch.setattr(OpenIDCode, "get_client_algorithm", lambda self, _: self.get_jwt_config(None)["alg"])
    patch.setattr(OpenIDCode, "resolve_client_private_key", lambda self, _: self.get_jwt_config(None)["key"])


@pytest.fixture(scope="session")
def provider_url():
    from oidc_provider_mock import run_server_in_thread  # noqa: PLC0415 (as above)

    with pytest.MonkeyPatch.context() as patch, run_server_in_thread(require_nonce=True) as server:
        if version("oidc-provider-mock").startswith("0.3."):
            adapt_old_mock(patch)
        yield f"http://localhost:{server.server_port}"


@pytest.fixture
def provider(provider_url, settings, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # The mock's own library wants HTTPS otherwise.
    settings.OIDC = read_provider(
        {
            "MEMORY_ADMIN_OIDC_ISSUER": provider_url,
            "MEMORY_ADMIN_OIDC_CLIENT_ID": "memory-admin",
            "MEMORY_ADMIN_OIDC_CLIENT_SECRET": "for tests",
            "MEMORY_ADMIN_OIDC_GROUPS": json.dumps(GROUPS),
        }
    )
    return MockProvider(provider_url)
