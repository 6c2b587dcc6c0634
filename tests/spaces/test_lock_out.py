import io
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command
from django.db.models import F

from spaces.actions.people import create_person

OLD, NEW = "a long enough password", "another long password"


@pytest.fixture
def try_password(client, db):
    """Ana is locked out."""
    create_person(None, "ana", OLD, "admin")

    def post(password):
        return client.post("/login", {"username": "ana", "password": password})

    assert [post("no").status_code for _try in range(5)][-1] == 429
    return post


def test_an_admins_reset_unlocks_and_another_change_does_not(try_password, api):
    api.call("PATCH", "/people/ana", {"role": "operator"})
    assert try_password(OLD).status_code == 429
    api.call("PATCH", "/people/ana", {"password": NEW})
    assert try_password(NEW).status_code == 302


def test_the_command_that_the_login_pages_name_lets_a_lone_admin_in(try_password, client, monkeypatch):
    for page in (client.get("/login"), try_password(OLD)):
        assert "memory-admin user password NAME" in page.text
    monkeypatch.setattr("sys.stdin", io.StringIO(f"short\n{NEW}\n"))
    with pytest.raises(CommandError, match="too short"):
        call_command("user", "password", "ana", "--password-stdin")
    call_command("user", "password", "ana", "--password-stdin")
    assert try_password(NEW).status_code == 302


def test_tries_do_not_restart_the_pause(try_password):
    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    wait(10)
    assert try_password("no").status_code == 429
    wait(6)
    assert try_password(OLD).status_code == 302
