import csv
import io
import json
from datetime import timedelta

import pytest
from django.contrib.auth import authenticate
from django.db.models import F
from django.test import Client
from django.utils import timezone

from facts.tasks import prune_reads
from memory_admin.files.backups.saving import back_up
from memory_admin.files.exporting import log
from spaces.actions.people import create_person
from spaces.models import Event
from tests.client import tables_holding
from tests.conftest import log_in
from tests.customers.conftest import hire

PASSWORD = "a long enough password"


def logged(api, verb, **filters):
    return [
        (event["actor"], event["detail"].get("about")) for event in api.all("/events", verb=verb, **filters)
    ]


def downloaded(client, url):
    return client.get(url).getvalue().decode("utf-8-sig")


@pytest.fixture
def desk(api):
    desk = hire(api, "desk")
    desk.post("/conversations", {"id": "call-quokka", "customer": "c-quokka", "channel": "phone"})
    api.write("Hums", scope={"customer": "c-quokka"})
    return desk


def test_logging_in_changing_a_password_and_logging_out_are_logged(api, client):
    create_person(None, "ana", PASSWORD, "support")
    client.post("/login", {"username": "ana", "password": PASSWORD})
    new = dict.fromkeys(["new_password1", "new_password2"], "another long password")
    assert client.post("/password", {"old_password": PASSWORD, **new}).status_code == 302
    client.post("/logout")
    events = api.all("/events", who="AN")
    assert [event["verb"] for event in events] == ["sign_out", "change_password", "sign_in"]
    assert events[-1]["detail"] == {"address": "127.0.0.1", "backend": "ModelBackend"}
    assert client.post("/login", {"username": "ana", "password": "another long password"}).status_code == 302


def test_any_other_backend_is_logged_too(api, client, support, rf):
    client.force_login(support, backend="django.contrib.auth.backends.RemoteUserBackend")
    assert api.all("/events", verb="sign_in")[0]["detail"]["backend"] == "RemoteUserBackend"
    assert authenticate(rf.get("/"), token="refused") is None
    assert api.all("/events", verb="fail_sign_in")[0]["detail"]["name"] == ""


def test_failures_are_counted_and_keep_only_an_accounts_name(api, console, support, settings, later):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    for number in range(12):
        Client().post(
            "/login", {"username": f"hunter{number}", "password": "x"}, REMOTE_ADDR=f"192.0.2.{number}"
        )
        Client().post("/login", {"username": "support", "password": "hunter"})
    known, unknown = (event["detail"] for event in api.all("/events", verb="fail_sign_in"))
    assert known == {"name": "support", "attempts": 12, "addresses": ["127.0.0.1"]}
    assert (unknown["name"], unknown["attempts"], len(unknown["addresses"])) == ("", 12, 10)
    assert tables_holding("hunter") == set()
    assert "an unknown name · 12 attempts" in console.get("/log").text
    later(minutes=16)
    Client().post("/login", {"username": "support", "password": "x"})
    assert len(logged(api, "fail_sign_in", who="support")) == 2


@pytest.mark.parametrize(
    ("verb", "about", "paths"),
    [
        (
            "open_customer",
            "c-quokka",
            ["/customers/%s", "/customers/%s/edit", "/api/v1/customers/%s", "/api/v1/customers/%s/memories"],
        ),
        ("open_transcript", "call-quokka", ["/runs/%s", "/api/v1/runs/%s", "/api/v1/conversations/%s"]),
    ],
)
def test_an_opening_is_logged_once_a_visit_and_never_for_an_agent(api, desk, console, verb, about, paths):
    for path in paths:
        Event.objects.update(created_at=F("created_at") - timedelta(minutes=6))
        assert [console.get(path % about).status_code for _refresh in range(2)] == [200, 200]
    for reader in (desk, api):
        reader.get(paths[-1].removeprefix("/api/v1") % about)
    assert logged(api, verb) == [("tests", about)] + [("admin", about)] * len(paths)


def test_entries_outlast_an_erasure_and_then_name_nobody(api, desk, console):
    for path in ("/customers/c-quokka", "/runs/call-quokka", "/customers/c-quokka/export"):
        api.get(path)
    api.send("GET", "export", format="csv", scope={"customer": "c-quokka"})
    api.send("GET", "/events/export", who="c-quokka")
    assert logged(api, "export_space") == logged(api, "export_customer") == [("tests", "c-quokka")]
    api.post("/customers/c-quokka/erase")
    assert tables_holding("quokka") == set()
    api.write("Is back", scope={"customer": "c-quokka"})
    for verb in ("open_customer", "open_transcript", "export_customer", "export_space", "export_log"):
        assert logged(api, verb) == [("tests", None)]
    assert "(no longer stored)" in console.get("/log").text


def test_only_admins_see_the_entries_and_retention_leaves_them(api, desk, space, operator, later):
    theirs, before = log_in(Client(), operator), space.events.count()
    theirs.get("/customers/c-quokka")
    theirs.get("/api/v1/spaces/support/export?format=csv")
    events = api.all("/events", who="operator")
    assert [theirs.get(f"/api/v1/events/{event['id']}").status_code for event in events] == [404] * 3
    assert theirs.get("/api/v1/events/export").status_code == 403
    assert space.events.count() == before
    later(days=400)
    prune_reads(space)
    assert api.all("/events", who="operator") == events


def test_a_backup_is_logged(transactional_db, tmp_path):
    back_up(tmp_path / "all.backup")
    assert Event.objects.get().verb == "back_up"


def test_the_log_is_filtered_and_downloaded_whole(api, console, monkeypatch):
    monkeypatch.setattr(log, "EVENTS_AT_ONCE", 2)
    for code in ("old", "=1+1", "c-2", "고객"):
        api.write("Hums", scope={"customer": code})
        api.get(f"/customers/{code}")
    Event.objects.filter(pk=api.all("/events")[3]["id"]).update(created_at=timezone.now() - timedelta(days=9))
    day = (timezone.now() - timedelta(days=3)).date()
    url = console.get(f"/log?verb=open_customer&who=tes&since={day}").context["export_url"]
    rows = csv.DictReader(io.StringIO(downloaded(console, f"{url}&format=csv")))
    assert [row["about"] for row in rows] == ["고객", "c-2", "'=1+1"]
    lines = list(map(json.loads, downloaded(console, url).splitlines()))
    assert lines == api.all("/events", verb="open_customer", since=str(day))
    assert logged(api, "open_customer", before=str(day)) == [("tests", "old")]
    assert "Enter a valid date" in console.get("/log?since=soon").text
