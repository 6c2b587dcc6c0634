import io
from datetime import datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from spaces.models import Key
from tests.client import Api


def in_days(days):
    return (timezone.now() + timedelta(days=days)).isoformat()


def test_a_key_shows_its_last_use_and_stops_when_it_expires(api, later):
    made = api.post("/keys", {"name": "a", "role": "viewer", "spaces": ["support"], "expires_at": in_days(1)})
    Api(made["key"]).get("facts")
    assert (made["used_at"], bool(api.all("/keys")[-1]["used_at"])) == (None, True)
    later(days=1, seconds=1)
    assert "expired" in Api(made["key"]).get("facts", status=401)["detail"]
    api.post("/keys", {"name": "b", "role": "viewer", "expires_at": in_days(-1)}, status=422)


def test_a_rotated_key_overlaps_with_one_of_the_same_reach(api, later):
    api.post("/agents", {"slug": "bot"})
    fields = {"role": "agent", "agent": "bot", "spaces": ["support"], "scope": {"customer": "c-1"}}
    old = api.post("/keys", {"name": "bot", "expires_at": in_days(90), **fields})
    later(days=80)
    new = api.post(f"/keys/{old['id']}/rotate", {"overlap_hours": 2})
    assert [new[each] for each in ("actor", "spaces", "scope")] == [old["actor"], ["support"], old["scope"]]
    assert (datetime.fromisoformat(new["expires_at"]) - timezone.now()).days in (89, 90)
    Api(old["key"]).get("facts")
    api.post(f"/keys/{old['id']}/rotate", status=409)
    later(hours=3)
    Api(old["key"]).get("facts", status=401)
    Api(new["key"]).get("facts")


def test_an_overlap_never_lengthens_a_keys_life(api, later):
    old = api.post("/keys", {"name": "a", "role": "admin", "expires_at": in_days(1)})
    api.post(f"/keys/{old['id']}/rotate", {"overlap_hours": 721}, status=422)
    api.post(f"/keys/{old['id']}/rotate", {"overlap_hours": 720})
    later(days=2)
    Api(old["key"]).get("facts", status=401)


def test_the_console_and_the_command_set_an_expiry_and_rotate(console, space):
    def command(*arguments):
        return call_command("key", *arguments, stdout=io.StringIO())

    console.post("/keys/new", {"name": "a", "role": "admin", "expires_at": "2900-01-31"})
    first = Key.objects.get()
    assert first.expires_at.isoformat() == "2900-02-01T00:00:00+00:00"
    second = console.post(f"/keys/{first.pk}/rotate", {"overlap_hours": 1}).context["secret"]
    Api(command("rotate", second[:9], "--overlap-hours", "0")).get("facts")
    Api(second).get("facts", status=401)
    command("create", "b", "--role", "viewer", "--expires-at", "2900-01-31T09:00")
    assert Key.objects.get(name="b").expires_at.hour == 9
    with pytest.raises(CommandError, match="expires_at"):
        command("create", "c", "--role", "viewer", "--expires-at", "soon")
