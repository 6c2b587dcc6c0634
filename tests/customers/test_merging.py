"""Two ids become one customer, and two again."""

import pytest

from spaces.actions.keys import create_key
from spaces.models import MergedId
from tests.client import Api, tables_holding
from tests.conftest import at_once
from tests.customers.conftest import Desk

A, B, C = ({"customer": code, "agent": "desk"} for code in ("ana-1", "ana-2", "ana-3"))
YES, NO = "Wants text reminders", "Does not want text reminders"


def merge(api, into="ana-1", *others, status=None):
    return api.post(f"/customers/{into}/merge", {"customers": list(others or ["ana-2"])}, status)


def known(desk):
    return [sorted(desk.memories(each["customer"])) for each in (A, B)]


@pytest.fixture
def two(api, desk):
    desk.write("Keeps bees", scope=A)
    desk.write("Is allergic to latex", scope=B)


def test_either_id_reaches_the_same_memory(api, desk, two, space):
    api.call("PUT", "/attributes/tier", {})
    api.call("PATCH", "/customers/ana-2", {"name": "Ana Ruiz", "attributes": {"tier": "gold"}})
    pinned = Desk(create_key(None, "phone", "agent", agent="desk", pinned={"customer": "ana-2"})[1])
    merge(api)
    for code in ("ana-1", "ana-2"):
        assert all(word in desk.briefing(code) for word in ("bees", "latex", "gold"))
        assert desk.recall("bees", scope=A | {"customer": code})[0] == "Keeps bees"
        assert pinned.recall("bees", scope=A | {"customer": code})[0] == "Keeps bees"
        assert desk.get(f"/customers/{code}")["merged"] == []
    assert [(each["id"], each["merged"], each["name"]) for each in api.all("/customers", q="ana-2")] == [
        ("ana-1", ["ana-2"], "Ana Ruiz")
    ]
    assert len(api.get("/customers/ana-2/export")["facts"]) == 2
    pinned.post("recall", {"scope": C}, status=403)


def test_duplicates_and_conflicts_go_through_the_usual_checks(api, desk, two):
    desk.write_all(["keeps bees.", YES], scope=B)
    desk.write(NO, scope=A)
    merge(api)
    assert known(desk)[0] == sorted(["Is allergic to latex", "keeps bees.", YES, NO])
    assert [(reason, {*texts}) for reason, *texts in api.reviews()] == [("conflict", {YES, NO})]


@pytest.mark.parametrize("supersede", [False, True])
def test_undo_separates_them_exactly_even_after_later_calls(api, desk, two, supersede):
    api.configure(supersede_on_conflict=supersede)
    desk.write(YES, scope=A)
    api.exclude(desk.write("Drives a van", scope=A))
    merged = merge(api)
    desk.write_all(["Keeps bees", NO, "Drives a van"], scope=B)
    desk.talk("I play the cello.", customer="ana-1")
    assert known(desk)[0].count("Keeps bees") == 1
    assert (YES in known(desk)[0], "Drives a van" in known(desk)[0]) == (not supersede, False)
    undone = api.undo(merged)
    assert known(desk) == [
        ["I play the cello.", "Keeps bees", YES],
        [NO, "Drives a van", "Is allergic to latex", "Keeps bees"],
    ]
    assert (api.reviews(), {fact["successor"] for fact in api.all("facts", state="all")}) == ([], {None})
    api.undo(undone)
    assert known(desk)[0].count("Keeps bees") == 1


def test_each_of_a_chain_of_merges_is_undone_by_itself(api, desk, two):
    desk.write("Plays chess", scope=C)
    first = merge(api)
    merge(api, "ana-3", "ana-2")
    assert len(desk.memories("ana-2")) == 3
    api.undo(first)
    assert known(desk) == [["Keeps bees", "Plays chess"], ["Is allergic to latex"]]


def test_a_merge_cannot_be_redone_into_a_circle(api, two):
    undone = api.undo(merge(api))
    merge(api, "ana-2", "ana-1")
    api.undo(undone, status=409)
    merge(api, status=409)


@pytest.mark.parametrize("is_undone", [False, True])
def test_erasure_covers_every_id_that_is_still_theirs(api, desk, two, is_undone):
    desk.write_all(["Keeps bees", YES], scope=B)
    desk.write(NO, scope=A)
    merged = merge(api)
    if is_undone:
        api.undo(merged)
    api.post("/customers/ana-2/erase")
    assert tables_holding("ana-2") == tables_holding("latex") == set()
    assert (
        bool(tables_holding("ana-1"))
        == bool(tables_holding("bees"))
        == MergedId.objects.exists()
        == is_undone
    )


def test_an_operator_needs_every_space_involved(api, two, space):
    operator = Api(create_key(None, "ops", "operator", [space])[1])
    operator.undo(merge(operator))
    api.post("/spaces", {"slug": "clinic"})
    api.post("/spaces/clinic/facts", {"content": "Has asthma", "scope": B})
    merge(operator, status=403)
    merge(api)
    assert "asthma" not in str(operator.all("/customers/ana-1/memories"))


@pytest.mark.django_db(transaction=True)
def test_two_merges_at_once_make_one_customer(api, two):
    def attempt(into, other):
        return lambda: Api(api.key).client.post(
            f"/api/v1/customers/{into}/merge", {"customers": [other]}, "application/json"
        )

    answers = at_once(attempt("ana-1", "ana-2"), attempt("ana-2", "ana-1"))
    assert sorted(each.status_code for each in answers) == [200, 409]


def test_the_page_shows_both_and_merges_them(console, api, two):
    assert "?with=ana-2" in console.get("/customers/ana-1/merge?q=ana").text
    shown = console.get("/customers/ana-1/merge?with=ana-2").text
    assert all(word in shown for word in ("Keeps bees", "latex"))
    console.post("/customers/ana-1/merge", {"with": "ana-2"})
    assert "latex" in console.get("/customers/ana-1").text


def test_erasing_a_fact_reaches_what_the_other_id_holds_of_it(api, desk, two):
    desk.write("is allergic to latex.", scope=A)
    merge(api)
    assert all("latex" in desk.briefing(code) for code in ("ana-1", "ana-2"))
    (fact,) = api.all("facts", contains="latex")
    api.post(f"facts/{fact['id']}/erase")
    assert tables_holding("latex") == set()


def test_erasure_reaches_the_briefings_of_an_id_that_is_no_longer_theirs(api, desk, two):
    api.call("PUT", "/attributes/tier", {})
    api.call("PATCH", "/customers/ana-2", {"attributes": {"tier": "platinum"}})
    merged = merge(api)
    assert all(word in desk.briefing("ana-1") for word in ("latex", "platinum"))
    api.undo(merged)
    api.post("/customers/ana-2/erase")
    assert tables_holding("latex") == tables_holding("platinum") == tables_holding("ana-2") == set()


def test_an_opt_out_holds_for_both_after_they_are_separated(api, two):
    merged = merge(api)
    api.call("PATCH", "/customers/ana-2", {"memory_enabled": False})
    api.undo(merged)
    assert [api.get(f"/customers/{code}")["memory_enabled"] for code in ("ana-1", "ana-2")] == [False, False]


def test_erasure_names_each_id_and_refuses_a_page_from_before_the_merge(api, two, console):
    merge(api)
    assert "will be erased: ana-1, ana-2" in console.get("/customers/ana-1").text
    console.post("/customers/ana-1/erase", {"confirm": "ana-1", "ids": ["ana-1"]})
    assert tables_holding("latex")
    console.post("/customers/ana-1/erase", {"confirm": "ana-1", "ids": ["ana-1", "ana-2"]})
    assert not tables_holding("latex")


def test_the_page_offers_to_undo_the_merge(api, two, console):
    merged = merge(api)
    assert f"/events/{merged['event']}/undo" in console.get("/customers/ana-2").text
    api.undo(merged)
    assert "Merged ids" not in console.get("/customers/ana-2").text


def test_after_a_mistaken_merge_an_export_holds_nothing_of_the_other(api, desk, two):
    api.call("PUT", "/attributes/tier", {})
    api.call("PATCH", "/customers/ana-2", {"attributes": {"tier": "platinum"}})
    merged = merge(api)
    assert "latex" in desk.briefing("ana-1")
    api.undo(merged)
    exported = str(api.get("/customers/ana-1/export"))
    assert [word for word in ("bees", "latex", "platinum") if word in exported] == ["bees"]
