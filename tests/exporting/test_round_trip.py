import pytest

from customers.models import Customer
from facts.models import State
from spaces.models import Actor
from tests.customers.conftest import hire
from tests.exporting.conftest import ANA, BO, download, lines_of, triple

IDS = ("id", "version", "successor")


def without(item, *names):
    return {name: value for name, value in item.items() if name not in names}


def seen_through(api):
    """All that the API shows of a space, with ids replaced by what they point at."""
    facts = sorted(api.all("facts", state="all", limit=200), key=lambda fact: fact["id"])
    contents = {fact["id"]: fact["content"] for fact in facts}
    return {
        "facts": [without(fact, *IDS) | {"successor": contents.get(fact["successor"])} for fact in facts],
        "history": [[without(each, "id") for each in api.all(f"facts/{pk}/history")] for pk in contents],
        "review": api.reviews(),
        "entities": [
            without(each, "id") for scope in ({}, ANA, BO) for each in api.all("entities", scope=scope)
        ],
    }


def archived(api):
    lines = lines_of(download(api))[1:]
    return [
        without(line, *IDS[: 3 if line["record"] == "fact" else 0])
        | {"history": [without(each, "place") for each in line.get("history", [])]}
        for line in lines
    ]


def fact_saying(api, content):
    return next(fact for fact in api.all("facts", state="all") if fact["content"] == content)


def test_export_then_import_gives_an_equal_space(lived_in, copy, load):
    original = seen_through(lived_in)
    assert {fact["state"] for fact in original["facts"]} == set(State.values) - {State.HELD}
    assert {"conflict", "look_alike"} <= {item[0] for item in original["review"]}
    event = load(download(lived_in))
    assert event.detail["rejections"] == []
    assert seen_through(copy) == original
    assert archived(copy) == archived(lived_in)
    for query, scope in [("late delivery", ANA), ("Which pet?", BO), ("Fridays", BO), ("Seoul", ANA)]:
        theirs, ours = (
            api.post("recall", {"query": query, "scope": scope})["items"] for api in (lived_in, copy)
        )
        assert [hit["content"] for hit in ours] == [hit["content"] for hit in theirs] != []
        assert [hit["score"] for hit in ours] == pytest.approx([hit["score"] for hit in theirs], abs=0.03)


def test_importing_again_adds_nothing_until_the_import_is_undone(lived_in, copy, load):
    data = download(lived_in)
    first = load(data)
    for slug in ("copy", "support"):
        again = load(data, slug)
        assert (list(again.detail["outcomes"]), again.detail["rejected"]) == (["seen"], 0)
        assert not again.changes.exists()
    copy.undo({"event": first.pk})
    assert not any(seen_through(copy).values())
    load(data)
    assert archived(copy) == archived(lived_in)


def test_what_was_imported_meets_later_writes_and_can_be_taken_apart(lived_in, copy, load):
    data = download(lived_in)
    load(data)
    assert copy.write("Said hello", scope=ANA)["outcome"] == "suppressed"
    again = copy.post("triples", {"scope": ANA, "triples": [triple("person:ana", "works_at", "org:old")]})
    assert again["items"][0]["outcome"] == "folded"
    walk = {"start": "person:ana", "path": ["works_at"], "scope": ANA}
    assert [each["entity"] for each in copy.post("traverse", walk)["items"]] == ["org:acme"]
    copy.post("entities/unmerge", {"entities": ["org:old"]})
    history = f"facts/{fact_saying(copy, 'Prefers e-mail')['id']}/history"
    copy.post(f"{history}/{copy.all(history)[0]['id']}/split")
    copy.replace(fact_saying(copy, "Allergic to peanuts"), "Allergic to cashews")
    assert not load(data).changes.exists()
    assert [each["entity"] for each in copy.post("traverse", walk)["items"]] == ["org:old"]
    assert {"Prefers e-mail", "prefers e-mail."} <= set(copy.contents())


def test_a_used_space_keeps_its_facts_entities_and_settings(lived_in, copy, load):
    copy.write("Was here first", scope=ANA)
    copy.post("entities", {"entities": [{"entity": "org:acme", "name": "Our Acme"}]})
    copy.configure(top_k=3)
    event = load(download(lived_in))
    assert sorted(copy.contents()) == sorted(["Was here first", *lived_in.contents()])
    assert (copy.get("entities/org:acme")["name"], copy.get("")["top_k"]) == ("Our Acme", 3)
    copy.undo({"event": event.pk})
    assert copy.contents() == ["Was here first"]


def test_one_scope_exports_with_the_shared_entities_it_needs_and_nobody_elses(lived_in, copy, load):
    data = download(lived_in, scope=ANA)
    assert b'"bo"' not in data
    assert load(data).detail["rejections"] == []
    assert sorted(copy.contents()) == sorted(lived_in.contents(scope=ANA))
    walk = copy.post("traverse", {"start": "person:ana", "path": ["works_at"], "scope": ANA})
    assert [each["entity"] for each in walk["items"]] == ["org:acme"]


def test_another_installation_gains_the_customers_and_the_writers_names(api, agent, copy, load):
    agent.write("Likes tea", scope=ANA)
    load(download(api).replace(b'"ana"', b'"cy"').replace(b'"helper"', b'"stranger"'))
    assert Customer.objects.filter(code="cy").exists()
    assert copy.all(f"facts/{copy.all('facts')[0]['id']}/history")[0]["actor"] == "stranger"
    assert not Actor.objects.get(name="stranger").is_active


@pytest.mark.parametrize("scope", [{}, BO])
def test_each_id_of_a_merged_customer_arrives_with_its_own_facts(api, copy, load, scope):
    api.write_all(["Keeps bees", "Wants text reminders"], scope=ANA)
    api.exclude(api.write("Drives a van", scope=ANA))
    api.write_all(["Keeps bees", "Does not want text reminders", "Drives a van"], scope=BO)
    merge = api.post("/customers/ana/merge", {"customers": ["bo"]})
    assert {item[0] for item in api.reviews()} == {"conflict", "restated"}
    data = download(api, scope=scope)
    api.undo(merge)
    assert load(data).detail["rejections"] == []
    assert sorted(copy.contents(scope=ANA)) == ["Keeps bees", "Wants text reminders"]
    assert sorted(copy.contents(scope=BO)) == ["Does not want text reminders", "Keeps bees"]
    assert copy.reviews() == [("held", "Drives a van")]


def test_items_reports_and_waiting_updates_arrive(api, copy, load):
    desk = hire(api, "desk", spaces=[{"space": "support", "approve_first": True}])
    old = desk.write("Takes the bus", scope=ANA)
    desk.post(
        "/agents/desk/tools/update", {"arguments": {"id": old["id"], "content": "Cycles"}, "scope": ANA}
    )
    api.post(f"facts/{old['id']}/wrong", {"note": "Sold the pass"})
    at = {"namespace": ["users", "cy"], "key": "k"}
    api.post("items/put", at | {"value": {"n": 1}})
    assert load(download(api)).detail["rejections"] == []
    assert copy.post("items/get", at)["item"]["value"] == {"n": 1}
    assert "Sold the pass" in str(copy.all("review"))
    copy.post(f"review/{copy.all('review', reason='held')[0]['id']}", {"decision": "keep_first"})
    assert copy.contents(scope=ANA) == ["Cycles"]
