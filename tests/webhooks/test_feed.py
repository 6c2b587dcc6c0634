import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection, transaction

from facts.actions.forgetting import find_meant, forget
from memory_admin.files.backups.restoring import restore
from memory_admin.files.backups.saving import back_up
from spaces.actions.keys import create_key
from spaces.journal import note
from tests.client import Api, tables_holding, work
from tests.conftest import at_once
from tests.customers.conftest import hire
from tests.webhooks.conftest import deliveries, tick
from webhooks.actions import publishing
from webhooks.models import Pending

SCOPE = {"customer": "c-quillwort"}


class Reader:
    def __init__(self, api):
        self.api, self.cursor = api, api.get("/feed", cursor="now")["next"]

    def read(self, **query):
        page = self.api.get("/feed", cursor=self.cursor, **query)
        self.cursor = page["next"]
        return page["items"] + (self.read(**query) if page["more"] else [])

    def data(self, *verbs):
        return [each["data"] for each in self.read(events=verbs)]


@pytest.fixture
def reader(api):
    return Reader(api)


def test_changes_come_once_in_order_and_reads_never(api, reader):
    fact = api.write("Keeps bees", scope=SCOPE)
    api.undo(excluded := api.exclude(fact))
    items = reader.read(limit=1)
    assert [(each["type"], each["data"]["facts"]) for each in items] == [
        (verb, [fact["id"]]) for verb in ("write", "exclude", "undo")
    ]
    assert (items[0]["data"]["scope"], items[2]["data"]["undoes"]) == (SCOPE, excluded["event"])
    assert api.recall("bees", scope=SCOPE)
    assert not Pending.objects.exists()
    assert reader.read() == []


def test_a_transaction_that_commits_late_is_not_skipped_and_holds_nothing_back(transactional_db, api, reader):
    begun, finish = Event(), Event()

    def slow():
        with transaction.atomic():
            event = note(None, "save_preset")
            begun.set()
            assert finish.wait(30)
        connection.close()
        return event.pk

    with ThreadPoolExecutor() as threads:
        late = threads.submit(slow)
        assert begun.wait(30)
        quick = api.write("Keeps bees")["event"]
        first = reader.data()
        finish.set()
    assert late.result() < quick
    assert [[each["event"] for each in part] for part in (first, reader.data())] == [[quick], [late.result()]]


def test_readers_among_writers_each_get_every_event_once(transactional_db, api):
    readers = [Reader(Api(api.key)) for _ in range(2)]

    def write():
        return [note(None, "save_preset").pk for _ in range(60)]

    def follow(reader):
        return lambda: [each for _ in range(8) for each in reader.data()]

    *written, one, other = at_once(write, write, write, *map(follow, readers))
    one, other = one + readers[0].data(), other + readers[1].data()
    assert one == other
    assert sorted(each["event"] for each in one) == sorted(pk for ids in written for pk in ids)


def test_an_import_comes_again_with_what_it_gained(api, reader, monkeypatch):
    monkeypatch.setattr(publishing, "FACTS_AN_ENTRY", 2)

    def add(*contents, **fields):
        return api.post(
            "import", {"rows": [{"line": 1, "fact": {"content": each}} for each in contents], **fields}
        )

    event = add("Keeps bees")["event"]
    parts = reader.data()
    add("Drives a van", "Lives in Ulsan", "Plays the cello", event=event)
    parts += reader.data()
    assert [(each["event"], len(each["facts"])) for each in parts] == [(event, 1), (event, 2), (event, 1)]
    assert [pk for each in parts for pk in each["facts"]] == sorted(each["id"] for each in api.all("facts"))


def test_extractions_are_announced_but_not_drafts(api, desk, reader):
    desk.talk("I am allergic to peanuts", draft=True)
    assert reader.data("write", "extraction_finished", "review_queued") == []
    run = desk.talk("I am allergic to peanuts")
    (finished,) = reader.data("extraction_finished")
    assert (finished["run"], finished["scope"]["customer"]) == (run["id"], "c-1")
    broken = hire(api, "broken")
    job = broken.end(broken.start(), "I keep bees")["job"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("runs.actions.extracting.read", lambda *arguments: 1 / 0)
        work()
    assert [each["job"] for each in reader.data("extraction_failed")] == [job]


def test_review_is_announced_when_queued_and_decided(api, reader):
    facts = api.write_all(["Daejeon", "Ulsan"], scope=SCOPE, key="city")
    (review,) = api.all("review")
    api.post(f"review/{review['id']}", {"decision": "keep_first"})
    queued, decided = reader.data("review_queued", "decide")
    assert (queued["review"], queued["reason"], queued["facts"]) == (
        review["id"],
        "conflict",
        [each["id"] for each in facts],
    )
    assert (decided["review"], decided["decision"]) == (review["id"], "keep_first")


def test_the_feed_holds_no_text_and_nothing_of_someone_erased(api, grant, reader, hook):
    start = reader.cursor
    fact = api.write("Grows bladdernut", scope=SCOPE, run="run-quillwort", key="bladdernut")
    api.call("PATCH", "/customers/c-quillwort", {"name": "Ms Bladdernut", "memory_enabled": False})
    forget(find_meant(grant, SCOPE, None), SCOPE, run="run-quillwort", turn=0)
    items = {each["type"]: each["data"] for each in reader.read()}
    assert "bladdernut" not in json.dumps(items).lower()
    assert (items["forget"]["scope"], items["forget"]["facts"]) == (SCOPE, [fact["id"]])
    assert items["forget"]["review"] == items["review_queued"]["review"]
    assert ["c-quillwort"] in [each["customers"] for each in items.values()]
    tick()

    api.post("/customers/c-quillwort/erase")
    assert [each["erased"] for each in reader.data("erase")] == ["customer"]
    assert "quillwort" not in json.dumps(api.get("/feed", cursor=start))
    assert tables_holding("quillwort") == set()


def test_an_operator_reads_only_their_spaces_and_runs(api, space, desk):
    api.post("/spaces", {"slug": "other"})
    elsewhere = hire(api, "elsewhere", spaces=[{"space": "other", "auto_remember": True}])
    reader = Reader(Api(create_key(None, "reader", "operator", [space])[1]))
    elsewhere.talk("I keep bees", customer="c-quillwort")
    api.call("PUT", "/presets/mine", {})
    assert reader.read() == []
    desk.talk("I am allergic to peanuts")
    assert {each["type"] for each in reader.read()} == {"write", "extraction_finished"}


def test_old_entries_and_deliveries_go_and_a_cursor_behind_them_is_told(api, hook, reader, later):
    behind = reader.cursor
    api.write("Keeps bees")
    reader.read()
    publishing.prune()
    assert len(deliveries(api, hook)) == 1
    later(days=31)
    publishing.prune()
    assert deliveries(api, hook) == reader.read() == []
    assert "no longer kept" in api.call("GET", "/feed", status=410, cursor=behind)["detail"]
    api.call("GET", "/feed", status=422, cursor="yesterday")


def test_a_cursor_outlives_a_restore_and_a_webhook_waits_for_a_new_secret(
    transactional_db, api, hook, receiver, reader, tmp_path
):
    api.write("Keeps bees")
    tick()
    back_up(tmp_path / "all.backup")
    api.write_all(["Drives a van", "Lives in Ulsan"])
    reader.read()
    restore(tmp_path / "all.backup", overwrite=True)
    fact = api.write("Plays the cello")
    assert [(each["type"], each["data"]["facts"]) for each in reader.read()][-2:] == [
        ("backup_restored", []),
        ("write", [fact["id"]]),
    ]
    tick()
    assert (api.all("/webhooks")[0]["needs_secret"], len(receiver.requests)) == (True, 1)
    api.post(f"/webhooks/{hook['id']}/secret")
    tick()
    assert receiver.messages[1]["data"]["facts"] == [fact["id"]]
