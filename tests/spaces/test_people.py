import pytest
from django.test import Client

from spaces.actions.people import create_person, setup_token
from spaces.models import Key
from tests.client import Api

PASSWORD = "a long enough password"


def test_the_setup_link_creates_one_admin(client, space):
    link = f"/setup/{setup_token()}"
    response = client.post(link, {"username": "first", "password": PASSWORD}, follow=True)
    assert response.request["PATH_INFO"] == "/spaces/support/facts"
    assert Client().post(link, {"username": "second", "password": PASSWORD}).status_code == 404
    assert setup_token() is None


def test_a_weak_password_is_refused_with_the_reason(client, db):
    assert (
        "too common" in client.post(f"/setup/{setup_token()}", {"username": "a", "password": "password"}).text
    )


def test_five_wrong_passwords_pause_logging_in_whatever_the_headers_say(client, db):
    create_person(None, "ana", PASSWORD, "admin")
    for number in range(5):
        client.post(
            "/login", {"username": "ana", "password": "no"}, headers={"X-Forwarded-For": f"192.0.2.{number}"}
        )
    assert client.post("/login", {"username": "ana", "password": PASSWORD}).status_code == 429


def test_a_deactivated_person_is_logged_out(api, client):
    create_person(None, "ana", PASSWORD, "operator")
    client.post("/login", {"username": "ana", "password": PASSWORD})
    assert client.get("/").status_code == 200
    api.call("PATCH", "/people/ana", {"active": False})
    assert client.get("/").status_code == 302


def test_the_last_admin_cannot_step_down(console, admin):
    assert "last admin" in console.post("/people/admin/edit", {"role": "operator", "is_active": "on"}).text
    admin.refresh_from_db()
    assert admin.is_admin


def test_a_key_is_stored_hashed_and_stops_when_revoked(api):
    made = api.post("/keys", {"name": "reports", "role": "operator", "spaces": ["support"]})
    assert made["key"] not in str(list(Key.objects.values())) + str(api.all("/keys")) + str(
        api.all("/events")
    )
    Api(made["key"]).get("facts")
    api.call("DELETE", f"/keys/{made['id']}")
    Api(made["key"]).get("facts", status=401)


def test_a_key_never_inherits_a_namesakes_spaces(api):
    api.post("/keys", {"name": "bot", "role": "agent", "spaces": ["support"]})
    Api(api.post("/keys", {"name": "bot", "role": "agent"})["key"]).get("facts", status=404)


@pytest.mark.parametrize("path", ["/spaces/new", "/api/v1/spaces"])
def test_a_session_needs_a_csrf_token(admin, path):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin, backend="django.contrib.auth.backends.ModelBackend")
    assert client.post(path, {"slug": "new"}, "application/json").status_code == 403


def test_pages_allow_only_their_own_scripts(console):
    policy = console.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
