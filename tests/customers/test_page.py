from datetime import date

import pytest
from django.urls import reverse

from customers.queries.overview import overview
from facts.models import Fact
from spaces.actions.keys import create_key
from spaces.models import Space
from tests.client import Api, tables_holding
from tests.conftest import log_in, person

SCOPE = {"customer": "c-1", "agent": "desk"}


@pytest.fixture
def fact(api, desk):
    return api.write("Lives in Ulsan", scope=SCOPE)


def promise(api, content, due_on, customer="c-1"):
    written = api.write(content, scope=SCOPE | {"customer": customer})
    Fact.objects.filter(pk=written["id"]).update(matter="promise", due_on=due_on)
    return written


def shown(actor):
    return overview(actor, "c-1", None, None, None)


def test_what_is_open_comes_first_and_each_memory_once(api, desk, support):
    promise(api, "Send the invoice", None)
    promise(api, "Call back about the boiler", date(2020, 1, 2))
    api.write_all(["Lives in Ulsan", "Lives in Busan"], key="city", kind="profile", scope=SCOPE)
    api.write("Likes tea", quote="I like tea", scope=SCOPE)
    api.write("Avoids dairy", quote="Milk gives me migraines", scope=SCOPE)
    page = shown(support)

    assert [each.fact.content for each in page.follow_ups] == [
        "Call back about the boiler",
        "Send the invoice",
    ]
    (_profile, cities), (_plain, others) = page.groups
    assert [each.contradicts for each in cities] == [[cities[1].fact], [cities[0].fact]]
    assert [each.quote for each in others] == ["Milk gives me migraines", ""]


def test_the_timeline_goes_by_when_calls_took_place(desk, support):
    for day in (20, *range(1, 12)):
        desk.end(desk.start(), "Hello", ended_at=f"2024-03-{day:02}T10:00:00Z")
    first = shown(support).talks
    rest = overview(support, "c-1", None, None, first.next).talks
    assert [talk.run.ended_at.day for talk in first.items + rest.items] == [20, *range(11, 0, -1)]


def test_a_note_reaches_review_and_is_erased_with_the_fact(api, fact, client, support, console):
    path = f"/customers/c-1/memories/{fact['id']}"
    staff = log_in(type(client)(), support)
    assert staff.post(f"{path}/wrong", {"note": " "}).status_code == 422
    staff.post(f"{path}/wrong", {"note": "<b>Zanzibar</b> now"})
    staff.post(f"{path}/remove")

    assert "&lt;b&gt;Zanzibar" in console.get("/spaces/support/review").text
    assert [each["note"] for each in api.get("/customers/c-1/export")["reports"]] == ["<b>Zanzibar</b> now"]
    api.post(f"facts/{fact['id']}/erase", {})
    assert tables_holding("Zanzibar") == set()


@pytest.mark.parametrize(("decision", "state"), [("keep_first", "live"), ("keep_second", "excluded")])
def test_an_operator_decides_a_report(api, fact, decision, state):
    api.post(f"facts/{fact['id']}/wrong")
    api.post(f"facts/{fact['id']}/wrong", {"note": "She moved"})
    (report,) = api.all("review")
    assert (report["reason"], report["note"]) == ("wrong", "She moved")
    api.post(f"review/{report['id']}", {"decision": decision})
    assert (api.fact(fact)["state"], api.reviews()) == (state, [])


def test_an_operator_adds_and_corrects_in_place(api, desk, fact, client, operator):
    api.post(f"/customers/c-1/memories/{fact['id']}/wrong", {"note": "She moved"})
    log_in(client, operator)
    correction = {"content": "Lives in Busan", "replaces": fact["version"]}
    path = f"/customers/c-1/memories/{fact['id']}/replace"
    assert [client.post(path, correction).status_code for _twice in range(2)] == [302, 409]
    client.post("/customers/c-1/memories/add", {"content": "Keeps bees", "kind": "profile", "agent": "desk"})

    assert (desk.memories(), api.reviews()) == (["Lives in Busan", "Keeps bees"], [])
    assert "Corrected by operator" in client.get("/customers/c-1").text


def test_a_new_customer_is_seen_only_in_their_space(api, space, client, operator, support):
    new = {"id": "c-9", "name": "Ana", "phone": "+12025550102", "space": "support"}
    assert log_in(client, operator).post("/new-customer", new).url == "/customers/c-9"
    assert "already a customer" in client.post("/new-customer", new).text
    assert "Ana" in log_in(client, support).get("/customers/c-9").text
    outsider = person("outsider", "operator", Space.objects.create(slug="legal", name="Legal"))
    assert log_in(client, outsider).get("/customers/c-9").status_code == 404
    api.post("/customers", {"id": "c-10"}, status=422)
    api.undo(api.post("/customers", {"id": "c-10", "name": "Bo", "space": "support"}))
    assert log_in(client, support).get("/customers/c-10").status_code == 404


def test_the_list_counts_follow_ups_across_ids_and_within_spaces(api, desk, console):
    desk.start("c-1")
    desk.start("c-3")
    promise(api, "Call back about the boiler", date(2020, 1, 2), "1002")
    promise(api, "Send the invoice", date(2999, 1, 2))
    api.post("/customers/c-1/merge", {"customers": ["1002"]})

    (row,) = api.all("/customers", overdue=True)
    assert (row["id"], row["open_follow_ups"], row["overdue_follow_ups"]) == ("c-1", 2, 1)
    assert row["last_contact"]
    listed = console.get("/customers?overdue=on").text
    assert ("1 overdue" in listed, "c-3" in listed) == (True, False)
    api.post("/spaces", {"slug": "legal"})
    Api(api.key, "legal").write("Has a lawyer", scope={"customer": "c-1"})
    legal = Api(create_key(None, "legal", "operator", [Space.objects.get(slug="legal")])[1])
    assert [(each["open_follow_ups"], each["last_contact"]) for each in legal.all("/customers")] == [
        (0, None)
    ]
    assert legal.all("/customers", overdue=True) == []


def test_a_page_that_was_out_of_date_is_shown_again_with_the_refusal(api, console):
    fact = api.write("The kettle leaks", scope={"customer": "c-1"})
    path = f"/customers/c-1/memories/{fact['id']}/close"
    api.post(path)
    answer = console.post(path, headers={"Referer": "/customers/c-1"}, follow=True)
    assert (answer.status_code, "This is already closed." in answer.text) == (200, True)


def test_the_past_has_a_plain_date_and_no_merge(api, console):
    api.write("Keeps bees", scope={"customer": "c-1"})
    page = console.get("/customers/c-1?as_of=2020-03-03").text
    assert ("at the end of 2020-03-03." in page, "/customers/c-1/merge" in page) == (True, False)


def test_no_memories_are_promised_while_memory_is_off(api, console):
    api.call("PATCH", "/customers/c-1", {"name": "Mina"})
    assert "Memories arrive" in console.get("/customers/c-1").text
    api.call("PATCH", "/customers/c-1", {"memory_enabled": False})
    assert "Memories arrive" not in console.get("/customers/c-1").text


@pytest.mark.parametrize("path", ["/customers", "/customers/+12025550147"])
def test_a_number_that_is_also_the_id_is_shown_once(desk, console, path):
    desk.start("+12025550147", name="Maren", phone="+1 202 555 0147")
    page = console.get(path).text
    assert "+1 202 555 0147" in page
    assert ">+12025550147" not in page.partition("<main")[2].partition("<form method")[0]


def test_the_log_says_what_was_erased_in_the_readers_language(api, fact, console):
    api.post("/customers/c-1/erase")
    assert "<b>영구 삭제</b> 고객" in console.get("/log", headers={"Accept-Language": "ko"}).text


@pytest.mark.parametrize("action", ["remove", "report", "close"])
def test_a_stale_page_does_not_act_on_a_colleagues_correction(api, console, action):
    seen = api.write("Order 7 is late", scope={"customer": "c-1"}, matter="issue")
    corrected = api.fact(api.replace(seen, "Order 8 is late"))
    assert f'name="version" value="{corrected["version"]}"' in console.get("/customers/c-1").text
    url = reverse(f"{action}_memory", args=["c-1", seen["id"]])
    console.post(url, {"version": seen["version"], "note": "Wrong"})
    assert api.fact(seen) == corrected
    console.post(url, {"version": corrected["version"], "note": "Wrong"})
    assert api.fact(seen) != corrected
