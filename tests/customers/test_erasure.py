import pytest
from django.db import connection, transaction

from facts.search import cache
from memory_admin.files.backups.replaying import replay
from runs.actions import extracting
from spaces.models import Erasure, Scope
from tests.client import tables_holding, work
from tests.customers.conftest import hire

MARKER = "quillwort"
CODE = "zebedee-77"
MINE = {"customer": CODE, "agent": "desk"}


@pytest.fixture
def planted(desk, api):
    """The marker in every kind of place, and an import that the customer shares with another."""
    api.call("PUT", "/attributes/plant", {})
    desk.talk(f"I am allergic to {MARKER}", f"do you sell {MARKER}?", customer=CODE)
    api.call("PATCH", f"/customers/{CODE}", {"name": f"Ms {MARKER}", "attributes": {"plant": MARKER}})
    api.write_all([f"Her son is allergic to {MARKER} {part}" for part in ("seeds", "roots")], scope=MINE)
    api.write_all([MARKER, "Fern"], scope=MINE, key="favourite")
    api.exclude(api.replace(api.write(f"Grows {MARKER}", scope=MINE, metadata={MARKER: 1}), "Grows ferns"))
    desk.post(
        "entities", {"scope": MINE, "entities": [{"entity": f"plant:{MARKER}", "aliases": [f"{MARKER}s"]}]}
    )
    api.post(
        "triples",
        {"triples": [{"subject": f"customer:{CODE}", "relationship": "grows", "object": f"weed:{MARKER}"}]},
    )
    api.post(f"facts/{api.all('facts')[0]['id']}/wrong", {"note": f"Not {MARKER}"})
    api.post("/keys", {"name": "kiosk", "role": "agent", "agent": "desk", "scope": {"customer": CODE}})
    assert api.consolidate()["merged"]
    started = desk.start(CODE)
    desk.recall(MARKER, scope=MINE)
    desk.recall(MARKER, run=started["id"])
    desk.talk(f"I love {MARKER} tea", customer=CODE, draft=True)
    appended = [{"role": "customer", "text": f"Still waiting for {MARKER}"}]
    desk.post(f"/conversations/{started['id']}/messages", {"messages": appended})
    desk.post("items/put", {"namespace": ["users", CODE, "notes"], "key": "k", "value": {"pot": MARKER}})
    api.finish(api.post("documents", {"text": f"Her order of {MARKER} is late.", "scope": MINE}))
    api.call("PATCH", f"/customers/{CODE}", {"phones": ["010-0000-7788"]})
    api.post("expire", {"scope": MINE, "contains": f"no {MARKER}"})
    rows = [
        {"content": f"Sells {MARKER}", "scope": MINE},
        {"content": "Keeps bees", "scope": {"customer": "c-2"}},
    ]
    return api.post("import", {"rows": [{"line": 1, "fact": row} for row in rows]})


def test_an_erased_customer_is_in_no_table_and_no_log(api, planted, caplog):
    assert tables_holding(MARKER) >= {
        "customers_attributevalue", "customers_conversation", "customers_customer", "facts_fact", "facts_write",
        "graphs_alias", "graphs_entity", "runs_run", "spaces_change", "spaces_event",
    }  # fmt: skip
    counts = api.post(f"/customers/{CODE}/erase")
    connection.check_constraints()
    assert tables_holding(MARKER) == tables_holding(CODE) == tables_holding("0000-7788") == set()
    assert MARKER not in caplog.text
    assert (counts["facts"] > 5, counts["runs"]) == (True, 4)
    assert [event["verb"] for event in api.all("/events")].count("erase") == 1
    api.undo(counts, status=409)


def test_the_planner_samples_no_text_but_ids(planted):
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
        cursor.execute("SELECT tablename, attname FROM pg_stats s WHERE strpos(s::text, %s) > 0", [MARKER])
        sampled = {f"{table}.{column}" for table, column in cursor}
    ids = {f"graphs_entity.{column}" for column in ("entity", "handle", "key", "node", "skeleton")}
    assert sampled == ids | {"graphs_alias.key"}


def test_no_undo_brings_anything_back_and_others_can_still_be_undone(api, planted):
    api.post(f"/customers/{CODE}/erase")
    assert api.contents() == ["Keeps bees"]
    for event in api.all("events"):
        assert api.send("POST", f"/events/{event['id']}/undo").status_code in (200, 409)
    assert (api.contents(), tables_holding(MARKER)) == ([], set())


def test_an_export_holds_all_of_it(api, planted):
    export = api.get(f"/customers/{CODE}/export")
    assert all(MARKER in str(part) for part in export.values())
    assert {"live", "excluded", "consolidated"} <= {fact["state"] for fact in export["facts"]}
    assert "Keeps bees" not in str(export)
    for text in ("Still waiting for", '"pot"', "Her order of", "0000-7788"):
        assert text in str(export)


def replayed(erase):
    """As after restoring a backup that was made just before."""
    with transaction.atomic():
        erase()
        known = list(Erasure.objects.all())
        transaction.set_rollback(True)
    return replay(known)


def test_a_restore_erases_all_of_it_again(api, planted):
    api.post("items/put", {"namespace": ["users", "only-items"], "key": "k", "value": {"pot": MARKER}})
    replayed(lambda: [api.post(f"/customers/{each}/erase") for each in (CODE, "only-items")])
    assert tables_holding(MARKER) == tables_holding(CODE) == set()


def test_items_that_may_be_anothers_are_counted_and_left(api):
    for namespace, scope in ((["orders", "17"], {}), (["users", "17"], {"customer": "c-2"})):
        api.post("items/put", {"namespace": namespace, "key": "k", "value": {}, "scope": scope})
    counts = api.post("/customers/17/erase")
    assert (counts["facts"], counts["items_left"]) == (0, 1)


def test_1250_facts_are_exported_and_erased_in_full(api):
    for start in (0, 625):
        api.write_all([f"Order {number}" for number in range(start, start + 625)], scope=MINE)
    assert len(api.get(f"/customers/{CODE}/export")["facts"]) == 1250
    assert api.post(f"/customers/{CODE}/erase")["facts"] == 1250


def test_a_queued_extraction_writes_nothing_after_erasure(desk, api):
    desk.end(desk.start(CODE), f"I am allergic to {MARKER}")
    api.post(f"/customers/{CODE}/erase")
    work()
    assert tables_holding(MARKER) == tables_holding(CODE) == set()


def test_a_running_extraction_writes_nothing_after_erasure(desk, api, monkeypatch):
    read = extracting.read

    def erase_meanwhile(*arguments):
        api.post(f"/customers/{CODE}/erase")
        return read(*arguments)

    monkeypatch.setattr(extracting, "read", erase_meanwhile)
    assert desk.finish(desk.end(desk.start(CODE), f"I am allergic to {MARKER}")) == {}
    assert tables_holding(MARKER) == tables_holding(CODE) == set()


def test_one_fact_is_erased_from_its_merged_fact_transcript_and_briefings(desk, api):
    desk.talk(
        f"My son is allergic to {MARKER}",
        "My son is allergic to sesame",
        "My son is allergic to cashews",
        customer=CODE,
    )
    fact = api.all("facts")[0]
    assert api.consolidate()["merged"] == 1
    assert MARKER in desk.briefing(CODE)
    desk.recall(MARKER, scope=MINE)
    api.post(f"facts/{fact['id']}/erase")
    connection.check_constraints()
    assert tables_holding(MARKER) == set()
    assert len(desk.recall("allergic", scope=MINE)) == 2


def test_a_scope_is_erased_and_its_neighbours_stay(api):
    api.write(f"Grows {MARKER}", scope={"user": "min_ji", "app": "a"})
    api.write("Keeps bees", scope={"user": "min_ji2"})
    api.post("erase", {"scope": {}}, status=422)
    assert api.post("erase", {"scope": {"user": "min_ji"}})["facts"] == 1
    assert (api.contents(), tables_holding(MARKER)) == (["Keeps bees"], set())


def test_the_console_erases_only_after_a_typed_confirmation(api, console):
    api.write("Keeps bees", scope=MINE)
    assert console.post(f"/customers/{CODE}/erase", {"confirm": "yes"}).status_code == 422
    assert api.contents() == ["Keeps bees"]


def test_a_customer_whose_id_differs_only_in_case_is_spared(api):
    api.post(
        "triples", {"triples": [{"subject": "customer:Kim", "relationship": "likes", "object": "food:tea"}]}
    )
    assert api.post("/customers/kim/erase")["facts"] == 0


def test_an_unscoped_read_in_their_run_goes_too(desk, api):
    desk.write("Keeps bees", scope=MINE, run="never started")
    desk.recall(MARKER, run="never started")
    api.post(f"/customers/{CODE}/erase")
    assert tables_holding(MARKER) == set()


def test_a_fact_takes_the_attribute_that_was_extracted_from_its_words(desk, api):
    api.call("PUT", "/attributes/allergy", {})
    desk.talk(f"My allergy is {MARKER}.", customer=CODE)
    assert f'"allergy": "{MARKER}"' in desk.briefing(CODE)
    api.post(f"facts/{api.all('facts')[0]['id']}/erase")
    assert tables_holding(MARKER) == set()


def test_a_value_goes_with_the_fact_that_it_came_from_and_returns_with_it(desk, api):
    api.call("PUT", "/attributes/city", {})
    desk.talk(("agent", "What is your city?"), "Denver")
    (fact,) = api.all("facts")
    for change in (lambda: api.exclude(fact), lambda: api.replace(fact, "Has moved away")):
        changed = change()
        assert ("Denver" in desk.briefing(), api.get("/customers/c-1")["attributes"]) == (False, {})
        api.undo(changed)
        assert '"city": "Denver"' in desk.briefing()


def test_erasing_an_old_value_spares_the_newer_one(desk, api):
    api.call("PUT", "/attributes/allergy", {})
    desk.talk(f"My allergy is {MARKER}")
    desk.talk("My allergy is fern")
    api.post(f"facts/{api.all('facts')[0]['id']}/erase")
    connection.check_constraints()
    assert (tables_holding(MARKER), api.get("/customers/c-1")["attributes"]) == (set(), {"allergy": "fern"})


def test_a_second_wording_is_shown_and_struck_if_ticked(desk, api, console):
    desk.talk("I am allergic to peanuts", "What time do you close on Sunday?")
    later = desk.talk("Could there be a peanut in the sauce?", "Thanks, bye")["id"]
    stranger = desk.talk("Could there be a peanut in the sauce?", customer="c-2")["id"]
    path = f"facts/{api.all('facts')[0]['id']}/erase"
    assert [(turn["run"], turn["turn"]) for turn in api.get(path)["items"]] == [(later, 0)]
    assert "in the sauce" in console.get(f"/spaces/support/{path}").text
    for run, turn in ((stranger, 0), (later, 2)):
        api.post(path, {"turns": [{"run": run, "turn": turn}]}, status=422)
    console.post(f"/spaces/support/{path}", {"confirm": path.split("/")[1], "turns": [f"{later}/0"]})
    assert "peanut" not in str(api.get("/customers/c-1/export"))
    assert [turn["text"] for turn in api.get(f"/runs/{later}")["messages"]] == ["[ERASED]", "Thanks, bye"]


def test_a_deleted_space_leaves_no_text_but_its_erasure_records(desk, api):
    api.post("/spaces", {"slug": "handbook"})
    api.call("PUT", "/attributes/plant", {})
    reading = [{"space": "handbook", "auto_remember": True}, {"space": "support"}]
    api.call(
        "PATCH",
        "/agents/desk",
        {"spaces": [{"space": "support", "auto_remember": True}, {"space": "handbook"}]},
    )
    for customer in (CODE, "both"):
        started = desk.start(customer, name=MARKER)
        desk.post("/agents/desk/context", {"query": MARKER, "run": started["id"]})
        desk.finish(desk.end(started, f"My plant is {MARKER}"))
    api.write(f"Grows {MARKER}", scope={"customer": "both"})
    kept = hire(api, "other", spaces=reading).talk("I live in Ulsan", customer="both")
    assert kept["briefing"]["text"].count(MARKER) == 2
    api.post("erase", {"scope": {"customer": "gone"}, "reference": "T-1"})
    api.call("DELETE", "", confirm="support")
    connection.check_constraints()
    assert tables_holding(MARKER) == tables_holding(CODE) == set()
    assert [[row["id"] for row in api.all(path)] for path in ("/runs", "/customers")] == [
        [kept["id"]],
        ["both"],
    ]
    assert "erase" in [event["verb"] for event in api.all("/events")]
    assert [each["reference"] for each in api.all("/erasures", customer="gone")] == ["T-1"]


def test_the_record_says_whether_an_id_was_erased_without_holding_it(api, console):
    api.write("Keeps bees", scope=MINE)
    assert api.all("/erasures", customer=CODE) == []
    api.post(f"/customers/{CODE}/erase", {"reference": f"DSAR-12 for {CODE}"})
    (record,) = api.all("/erasures", customer=CODE)
    assert (record["kind"], record["reference"]) == ("customer", "DSAR-12 for [ERASED]")
    assert (api.all("/erasures", customer=CODE.upper()), tables_holding(CODE)) == ([], set())
    assert "DSAR-12" in console.post("/erasures", {"subject": CODE}).text
    assert "DSAR-12" not in console.post("/erasures", {"subject": "c-2"}).text


@pytest.mark.parametrize("agent", ["desk", ""])
def test_the_name_of_their_pinned_key_leaves_the_log(desk, api, agent):
    key = api.post(
        "/keys", {"name": f"{MARKER} phone", "role": "agent", "agent": agent, "scope": {"customer": CODE}}
    )
    api.call("DELETE", f"/keys/{key['id']}")
    assert "spaces_event" in tables_holding(MARKER)
    api.post(f"/customers/{CODE}/erase")
    assert tables_holding(MARKER) == set()


def test_their_passages_leave_the_cache_and_those_of_others_stay(api):
    for customer in (CODE, "c-2"):
        api.write("Keeps bees", scope={"customer": customer})
        api.recall("bees", scope={"customer": customer})
    erased, other = (Scope.objects.get(labels={"customer": each}).pk for each in (CODE, "c-2"))
    assert {erased, other} <= {key.scope for key in cache._held}
    api.post(f"/customers/{CODE}/erase")
    cache.drop_erased()  # As every process does every few seconds.
    assert {erased, other} & {key.scope for key in cache._held} == {other}


@pytest.mark.parametrize("path", [f"/customers/{CODE}/erase", "erase"])
def test_an_import_under_way_does_not_bring_them_back(api, path):
    def send(facts, event=None):
        return api.post(
            "import", {"rows": [{"line": n, "fact": fact} for n, fact in enumerate(facts, 1)], "event": event}
        )

    event = send([{"content": f"Grows {MARKER}", "scope": MINE}])["event"]
    api.post(path, {"scope": {"customer": CODE}} if path == "erase" else None)
    theirs = [{"content": f"Sells {MARKER}", "scope": MINE}, {"entity": f"plant:{MARKER}", "scope": MINE}]
    if path != "erase":
        theirs.append({"subject": f"customer:{CODE}", "relationship": "grows", "object": f"plant:{MARKER}"})
    rest = send([*theirs, {"content": "Keeps bees", "scope": {"customer": "c-2"}}], event)
    assert ["erased" in each["cause"] for each in rest["rejected"]] == [True] * len(theirs)
    assert (api.contents(), tables_holding(MARKER)) == (["Keeps bees"], set())
    assert send(theirs[:1])["outcomes"] == {"created": 1}
