from django.test import Client

from spaces.actions.people import create_person
from tests.client import tables_holding

PASSWORD, NEW = "a long enough password", "another long password"


def test_an_invited_person_chooses_a_password_once(console, space):
    for path in ("/people/new", "/people/admin/edit"):
        assert 'type="password"' not in console.get(path).text
    page = console.post("/people/new", {"username": "ana", "role": "viewer", "spaces": [space.pk]})
    link, ana = page.context["address"], Client()
    assert tables_holding(link.rpartition("/")[2]) == set()
    assert ana.get(link).status_code == 200
    assert "too common" in ana.post(link, {"password": "password"}).text
    assert ana.post(link, {"password": PASSWORD}).status_code == 302
    assert ana.get("/spaces/support/facts").status_code == 200
    assert Client().post(link, {"password": NEW}).status_code == 404


def test_a_reset_link_ends_the_old_password_and_its_sessions(api, client):
    create_person(None, "ana", PASSWORD, "operator")
    link = api.post("/people/ana/link")["url"]
    assert client.post("/login", {"username": "ana", "password": PASSWORD}).status_code == 302
    Client().post(link, {"password": NEW})
    assert client.get("/").status_code == 302
    assert client.post("/login", {"username": "ana", "password": NEW}).status_code == 302


def test_a_link_ends_when_replaced_deactivated_or_old(api, client, later):
    first = api.post("/people", {"username": "ana", "role": "support"})["link"]["url"]
    second = api.post("/people/ana/link")["url"]
    assert [client.get(link).status_code for link in (first, second)] == [404, 200]
    for active in (False, True):
        api.call("PATCH", "/people/ana", {"active": active})
        assert client.get(second).status_code == 404
    third = api.post("/people/ana/link")["url"]
    later(days=7, minutes=1)
    assert client.get(third).status_code == 404
