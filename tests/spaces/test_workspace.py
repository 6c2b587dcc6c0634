import pytest
from django.test import Client

from spaces.actions.people import setup_token
from tests.conftest import log_in

UNSET = {"time_zone": "UTC", "time_zone_chosen": False, "phone_region": ""}
SEOUL = {"time_zone": "Asia/Seoul", "time_zone_chosen": True, "phone_region": "KR"}
ADMIN = {"username": "first", "password": "a long enough password"}
REQUEST = "Choose the workspace"


def change(api, status=None, **settings):
    return api.call("PATCH", "/workspace", settings, status)


def test_it_is_utc_until_an_admin_chooses(agent):
    assert agent.get("/workspace") == UNSET


def test_only_the_settings_given_change(api):
    change(api, time_zone="Asia/Seoul")
    change(api, phone_region="kr")
    assert api.get("/workspace") == SEOUL
    change(api, phone_region="", time_zone=None)
    assert api.get("/workspace") == SEOUL | {"phone_region": ""}


def test_a_change_is_logged_and_can_be_undone(api):
    changed = change(api, time_zone="Asia/Seoul", phone_region="")
    event = api.get("/events")["items"][0]
    assert (event["id"], event["detail"]) == (changed["event"], {"time_zone": "Asia/Seoul"})
    api.undo(changed)
    assert api.get("/workspace") == UNSET


@pytest.mark.parametrize(
    ("name", "value"),
    [("time_zone", each) for each in ("Seoul", "+09:00", "Asia", "localtime", "", " ", "a" * 100)]
    + [("phone_region", each) for each in ("ZZ", "Korea", "82", " ")],
)
def test_an_unknown_value_is_refused_by_name_and_nothing_changes(api, name, value):
    response = api.send("PATCH", "/workspace", {"time_zone": "Asia/Seoul", "phone_region": "KR", name: value})
    assert response.status_code == 422
    assert name in response.json()["detail"]
    assert api.get("/workspace") == UNSET


def test_the_page_saves_both(console, api):
    console.post("/workspace", {"time_zone": "Asia/Seoul", "phone_region": "KR"})
    assert api.get("/workspace") == SEOUL
    assert "Asia/Seoul" in console.get("/log").text


def test_the_home_page_asks_admins_until_one_chooses_even_utc(console, api, operator):
    assert REQUEST in console.get("/").text
    assert REQUEST not in log_in(Client(), operator).get("/").text
    change(api, time_zone="UTC")
    assert REQUEST not in console.get("/").text


def test_the_first_admin_chooses_both(client, api):
    link = f"/setup/{setup_token()}"
    assert client.post(link, ADMIN | {"time_zone": "Seoul"}).status_code == 200
    assert client.post(link, ADMIN | SEOUL | {"password": "password"}).status_code == 200
    assert api.get("/workspace") == UNSET
    assert client.post(link, ADMIN | SEOUL).status_code == 302
    assert api.get("/workspace") == SEOUL


def test_the_first_admin_keeps_what_a_key_chose_before(client, api):
    change(api, time_zone="Asia/Seoul", phone_region="KR")
    link = f"/setup/{setup_token()}"
    assert "data-propose" not in client.get(link).text
    client.post(link, ADMIN)
    assert api.get("/workspace") == SEOUL
