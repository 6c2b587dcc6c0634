import io
import socket
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import pytest
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.test import Client

from spaces.actions.people import create_person, setup_token
from spaces.models import Actor, Event, Identity, Space
from spaces.sso.claims import Claims
from spaces.sso.config import read_provider

PASSWORD = "a long enough password"
ANA = {"email": "Ana@example.com", "email_verified": True}


def who(client):
    return Actor.objects.filter(pk=client.session.get("_auth_user_id")).first()


def access(person):
    return person.role, sorted(space.slug for space in person.spaces.all())


def invite(api, name="ana", **fields):
    made = api.post("/people", {"username": name, "role": "support", "spaces": ["support"], **fields})
    return "/login/sso?link=" + made["link"]["url"].rpartition("/")[2]


def test_groups_give_a_role_and_spaces_at_each_login(provider, client, space):
    Space.objects.create(slug="billing", name="Billing")
    provider.log_in(client, "s-1", groups=["auditors"], preferred_username="김 민지")
    first = who(client)
    assert (first.username, *access(first)) == ("김-민지", "viewer", ["billing", "support"])
    provider.log_in(client, "s-1", groups=["auditors", "curators"], preferred_username="renamed")
    assert who(client) == first
    assert access(who(client)) == ("operator", ["support"])
    assert Event.objects.get(verb="apply_groups").detail["before"]["role"] == "viewer"


def test_leaving_every_group_ends_access_and_does_not_reopen_setup(provider, client, space):
    provider.log_in(client, "s-1", groups=["platform"])
    assert provider.log_in(Client(), "s-1", groups=["other"]).status_code == 403
    assert client.get("/").status_code == 302
    assert access(Identity.objects.get().person) == ("viewer", [])
    assert setup_token() is None


def test_someone_unknown_or_deactivated_gets_nothing(provider, client, api):
    assert provider.log_in(client, "stranger", groups=["other"], **ANA).status_code == 403
    assert api.all("/people") == []
    provider.log_in(Client(), "s-1", groups=["platform"])
    api.call("PATCH", "/people/s-1", {"active": False})
    assert provider.log_in(client, "s-1", groups=["platform"]).status_code == 403
    assert who(client) is None


def test_only_a_verified_address_claims_an_invitation_and_only_once(provider, client, api):
    invite(api, email="ana@example.com")
    assert provider.log_in(client, "s-1", email="ana@example.com", email_verified=False).status_code == 403
    provider.log_in(client, "s-2", groups=["platform"], **ANA)
    assert (who(client).username, *access(who(client))) == ("ana", "support", ["support"])
    assert provider.log_in(Client(), "s-3", **ANA).status_code == 403


def test_an_expired_invitation_admits_nobody(provider, client, api, later):
    start = invite(api, email="ana@example.com")
    later(days=8)
    assert provider.log_in(client, "s-1", **ANA).status_code == 403
    assert provider.log_in(client, "s-1", start).status_code == 404


def test_a_local_account_is_connected_by_a_link_and_never_by_address_or_name(provider, client, api):
    ana = create_person(None, "ana", PASSWORD, "admin", email="ana@example.com")
    token = api.post("/people/ana/link")["url"].rpartition("/")[2]
    assert provider.log_in(client, "s-1", groups=["curators"], **ANA).status_code == 403
    provider.log_in(client, "s-2", groups=["curators"], preferred_username="ANA")
    assert who(client).username == "ANA-2"
    assert provider.log_in(client, "s-2", f"/login/sso?link={token}").status_code == 403
    provider.log_in(client, "s-1", f"/login/sso?link={token}")
    assert who(client) == ana
    assert Client().post("/login", {"username": "ana", "password": PASSWORD}).status_code == 200
    api.call("PATCH", "/people/ana", {"password": PASSWORD}, status=409)


@pytest.mark.parametrize(
    "to", ["/runs?agent=a", "https://example.com/", "//example.com", "/\\example.com", "keys"]
)
def test_next_stays_on_this_site(provider, client, space, to):
    response = provider.log_in(client, "s-1", "/login/sso?" + urlencode({"next": to}), groups=["platform"])
    assert response["Location"] == (to if to.startswith("/runs") else "/")


def test_an_answer_counts_once_and_only_in_the_browser_that_asked(provider, client, space):
    provider.has("s-1", groups=["platform"])
    address = client.get("/login/sso")["Location"]
    asked = dict(parse_qsl(urlsplit(address).query))
    (kept,) = (value["data"] for name, value in client.session.items() if name.startswith("_state"))
    assert asked["code_challenge"] == create_s256_code_challenge(kept["code_verifier"])
    callback = provider.authorize(address, "s-1")
    assert [each.get(callback).status_code for each in (Client(), client, client)] == [403, 302, 403]


def test_a_token_with_another_nonce_or_a_denial_is_refused(provider, client, space):
    provider.has("s-1", groups=["platform"])
    address = client.get("/login/sso")["Location"].replace("nonce=", "nonce=other")
    assert client.get(provider.authorize(address, "s-1")).status_code == 403
    denied = httpx.post(client.get("/login/sso")["Location"], data={"action": "deny"}).headers["Location"]
    assert client.get(denied).status_code == 403
    assert who(client) is None


def test_a_provider_that_is_down_is_named(provider, client, settings, db):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        settings.OIDC = replace(settings.OIDC, issuer=f"http://127.0.0.1:{unanswered.getsockname()[1]}")
        response = client.get("/login/sso")
    assert (response.status_code, "cannot be reached" in response.text) == (503, True)


def test_with_passwords_off_only_a_rescue_link_gets_past_the_provider(provider, client, settings, api):
    settings.PASSWORD_LOGIN = False
    create_person(None, "root", PASSWORD, "admin")
    assert 'name="password"' not in client.get("/login").text
    assert client.post("/login", {"username": "root", "password": PASSWORD}).status_code == 403
    invitation = api.post("/people", {"username": "ana", "role": "support"})["link"]["url"]
    assert client.post(invitation, {"password": PASSWORD}).status_code == 403
    with pytest.raises(CommandError, match="only for an admin"):
        call_command("user", "rescue", "ana")
    link = call_command("user", "rescue", "root", stdout=io.StringIO())
    assert [each.post(link).status_code for each in (client, Client())] == [302, 404]
    assert who(client).username == "root"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("realm_access.roles", {"realm_access": {"roles": ["care", 7, {}]}}),
        ("https://example.com/groups", {"https://example.com/groups": "care"}),
    ],
)
def test_groups_are_found_in_nested_and_namespaced_claims(claim, given):
    assert Claims.read({"sub": "s-1"} | given, claim).groups == {"care"}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ISSUER", "http://login.example.com"),
        ("CLIENT_ID", ""),
        ("GROUPS", "care=support"),
        ("GROUPS", '{"care": {"role": "agent"}}'),
        ("GROUPS", '{"care": {"role": "admin", "spaces": ["shop"]}}'),
    ],
)
def test_a_wrong_variable_is_named(name, value):
    given = {"ISSUER": "https://login.example.com", "CLIENT_ID": "id", name: value}
    with pytest.raises(ImproperlyConfigured, match=name):
        read_provider({f"MEMORY_ADMIN_OIDC_{key}": each for key, each in given.items()})
