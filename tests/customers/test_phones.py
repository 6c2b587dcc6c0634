"""One person is one customer, however their number is typed."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from customers.models import Customer
from customers.queries.customers import search
from spaces.actions.keys import create_key
from tests.client import Api
from tests.customers.conftest import NUMBERS, hire

HOME, WORK, ABROAD = "010-4821-7733", "02-555-0100", "+82 10-4821-7733"
SPELLINGS = [HOME, "01048217733", "+821048217733", "(+82) 10 4821 7733"]


def ring(desk, phone, status=None, **fields):
    body = {"id": f"ring {next(NUMBERS)}", "channel": "phone", "phone": phone, **fields}
    return desk.post("/conversations", body, status)


def change(api, code="c-1", status=None, **fields):
    return api.call("PATCH", f"/customers/{code}", fields, status)


def phones(api, code="c-1"):
    return api.get(f"/customers/{code}")["phones"]


def found(api, text):
    return [each["id"] for each in api.all("/customers", q=text)]


def set_region(api, region):
    api.call("PATCH", "/workspace", {"phone_region": region})


def suggested(api, **query):
    return [[each["id"] for each in group["customers"]] for group in api.all("/customer-duplicates", **query)]


@pytest.fixture
def shop(api):
    api.post("/spaces", {"slug": "shop"})
    return hire(api, "shop", spaces=[{"space": "shop", "auto_remember": True}])


@pytest.mark.parametrize(("then", "now"), [("", ""), ("", "KR"), ("KR", "US")])
def test_search_finds_any_spelling_and_jumps_only_on_an_exact_match(api, desk, console, then, now):
    set_region(api, then)
    desk.start("c-1", phone=HOME, name="Ana Ruiz")
    change(api, "c-2", phone="(503) 555-0147")
    set_region(api, now)

    def opened(text):
        return console.get("/customers", {"q": text, "go": 1}).get("Location")

    for text in [*SPELLINGS, "\u202a010‑4821‑7733\u202c", "+82 (0)10 4821 7733", "ana ruiz", "c-1"]:
        assert (found(api, text), opened(text)) == (["c-1"], "/customers/c-1"), text
    for text in ["7733", "4821-7733", "ruiz ana", "Rui"]:
        assert (found(api, text), opened(text)) == (["c-1"], None), text
    for text in ["(703) 555-0147", "02-4821-7733", "+81 10 4821 77330", "+44 503 555 0147"]:
        assert (found(api, text), opened(text)) == ([], None), text
    assert found(api, "+1 503 555 0147") == ["c-2"]


@pytest.mark.parametrize("text", [ABROAD, "7733"])
def test_numbers_are_searched_by_index(admin, text):
    Customer.objects.bulk_create(Customer(code=f"c-{number}") for number in range(3000))
    with connection.cursor() as cursor:
        cursor.execute("SELECT gin_clean_pending_list('customer_digits'); ANALYZE customers_customer")
    assert "customer_digits" in search(admin, text, {}).explain()


def test_a_call_with_only_a_number_creates_the_caller_and_then_finds_them(api, desk):
    set_region(api, "KR")
    first = ring(desk, HOME)
    desk.finish(desk.end(first, "I am allergic to peanuts"))
    again = ring(desk, ABROAD)
    assert first["customer"] == again["customer"] == "+821048217733"
    assert "peanuts" in again["briefing"]["text"]
    assert "phone" in ring(desk, "", status=422)["detail"]
    ring(desk, "anonymous", status=422)
    ring(desk, WORK, status=409, id=first["id"])


def test_a_second_number_is_added_and_numbers_are_edited_and_undone(api, desk):
    change(api, phone=HOME)
    assert ring(desk, ABROAD)["customer"] == "c-1"
    desk.start(phone=WORK)
    assert (phones(desk), ring(desk, "+82 2 555 0100")["customer"]) == ([HOME, WORK], "c-1")
    edited = change(api, phone="010-0000-1111")
    assert (phones(desk), found(api, HOME)) == (["010-0000-1111", WORK], [])
    api.undo(edited)
    change(desk, phones=[WORK, HOME])
    assert api.get("/customers/c-1/export")["customer"]["phones"] == [WORK, HOME]
    change(desk, phones=[])
    assert phones(api) == []


def test_a_shared_number_briefs_nobody_and_writes_to_neither(api, desk):
    desk.start("c-1", phone=HOME)
    desk.talk("I am allergic to peanuts")
    before = ring(desk, HOME)
    desk.start("c-2", phone=ABROAD)
    assert ring(desk, HOME, id=before["id"])["customer"] == "c-1"
    call = ring(desk, HOME)
    desk.finish(desk.end(call, "I am allergic to shrimp"))
    assert (call["briefing"]["text"], ring(desk, HOME)["briefing"]["text"]) == ("", "")
    assert (desk.memories("c-1"), desk.memories("c-2")) == (["I am allergic to peanuts"], [])
    assert found(api, HOME) == ["c-1", "c-2"]


def test_four_spellings_are_suggested_as_one_and_found_once_merged(api, desk, console):
    for code in SPELLINGS:
        desk.start(code)
    desk.start("02-4821-7733")
    desk.start("c-1", phone=WORK)
    desk.start("c-2", phone=WORK)
    assert suggested(api, limit=1) == [["c-1", "c-2"], SPELLINGS]
    assert suggested(api, customer=HOME) == [SPELLINGS]
    for path in ("/customer-duplicates", f"/customers/{HOME}"):
        assert f"/customers/{HOME}/merge?with=%2B821048217733" in console.get(path).text
    api.post(f"/customers/{HOME}/merge", {"customers": SPELLINGS[1:]})
    assert (suggested(api), ring(desk, ABROAD)["customer"]) == ([["c-1", "c-2"]], HOME)
    assert found(api, "+821048217733") == [HOME]


def test_a_merged_customer_has_the_numbers_of_all_their_ids(api, desk):
    desk.start("c-1", phone=HOME)
    desk.start("c-2", phone=WORK)
    api.post("/customers/c-1/merge", {"customers": ["c-2"]})
    assert (phones(api), found(api, "0100")) == ([HOME, WORK], ["c-1"])
    change(api, phones=[HOME])
    assert phones(api, "c-2") == [HOME]


def test_a_number_stays_in_the_spaces_where_it_was_learnt(api, desk, shop, space):
    desk.start(phone=HOME)
    shop.start(phone=WORK)
    change(api, phones=[HOME, WORK, "010-0000-1111"])
    assert (HOME in phones(shop), WORK in phones(desk)) == (False, False)
    assert ring(shop, ABROAD)["customer"] == "+821048217733"
    assert ring(desk, ABROAD)["customer"] == "c-1"
    helpdesk = Api(create_key(None, "helpdesk", "support", [space])[1])
    assert (suggested(api), suggested(helpdesk), found(helpdesk, WORK)) == (
        [["c-1", "+821048217733"]],
        [],
        [],
    )


def test_a_merge_does_not_tell_another_space_whose_number_it_is(api, desk, shop):
    code = ring(desk, ABROAD)["customer"]
    shop.talk("I am allergic to peanuts")
    api.post("/customers/c-1/merge", {"customers": [code]})
    call = ring(shop, ABROAD)
    assert (call["briefing"]["text"], ring(shop, HOME)["customer"]) == ("", call["customer"])


def test_a_pinned_key_reaches_only_its_own_customer(api, desk):
    desk.start("c-1", phone=HOME)
    key = api.post("/keys", {"name": "app", "role": "agent", "agent": "desk", "scope": {"customer": "c-2"}})
    assert (ring(Api(key["key"]), HOME)["customer"], found(api, HOME)) == ("c-2", ["c-1"])
    Api(key["key"]).post("/conversations", {"id": "own", "customer": "c-2", "channel": "web", "phone": HOME})
    Api(key["key"]).call("PATCH", "/customers/c-2", {"phone": HOME}, status=403)
    assert found(api, HOME) == ["c-1"]


def test_numbers_and_their_events_survive_the_migration(api, desk):
    desk.start(phone="0000 0000 99")
    edited = change(api, phone=HOME)
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    MigrationExecutor(connection).migrate([("customers", "0004_first_fact_makes_a_customer")])
    MigrationExecutor(connection).migrate(latest)
    assert found(api, ABROAD) == ["c-1"]
    api.undo(edited)
    assert (phones(api), found(api, "0000000099")) == (["0000 0000 99"], ["c-1"])


@pytest.mark.parametrize("typed", ["siobhan", "oneil", "O’Neil", "Siobhán o'neil"])
def test_a_name_is_found_without_its_accents_and_apostrophes(api, desk, typed):
    desk.start("c-1", name="Siobhán O'Neil")
    desk.start("c-2", name="Sion Neilson")
    assert [each["id"] for each in api.all("/customers", q=typed)] == ["c-1"]
