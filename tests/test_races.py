"""Each test stops one call at its worst moment, and lets another run until it ends or waits for a lock."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection, transaction

from customers.actions import conversations
from facts.actions import pruning, writing
from graphs.actions import merging
from graphs.actions import writing as graph_writing
from memory_admin.erasure import actions as erasure
from memory_admin.server import worker
from runs.actions import extracting
from spaces import jobs, locks
from spaces.actions import undo
from spaces.models import Erasure, Job, Scope
from tests.client import Api, tables_holding, work
from tests.customers.conftest import Desk, hire

racing = pytest.mark.django_db(transaction=True)
SCOPE = {"customer": "c-1", "agent": "desk"}


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_locks WHERE NOT granted")
        return cursor.rowcount


@pytest.fixture
def interrupt(monkeypatch, admin_key):
    """`interrupt(owner, name, rival)` has `rival(api)` begin just before the function's next call."""
    rivals = []

    def run(rival):
        try:
            return rival(Api(admin_key))
        finally:
            connection.close()

    def arrange(owner, name, rival):
        function = getattr(owner, name)

        def interrupted(*arguments):
            monkeypatch.setattr(owner, name, function)
            rivals.append(threads.submit(run, rival))
            while not (rivals[0].done() or someone_waits()):
                time.sleep(0.005)
            return function(*arguments)

        monkeypatch.setattr(owner, name, interrupted)
        return lambda: rivals[0].result(timeout=10)

    with ThreadPoolExecutor(1) as threads:
        yield arrange


def erase_customer(api):
    return api.post("/customers/c-1/erase")


@racing
def test_an_event_keeps_its_scope_until_it_is_saved(api, interrupt):
    api.write("Likes tea", scope=SCOPE)
    erased = interrupt(pruning, "hold_model", erase_customer)
    api.post("exclude", {"scope": SCOPE})
    assert erased()["facts"] == 1
    assert not tables_holding("c-1")


@racing
def test_a_triple_keeps_its_shared_entity_until_it_is_saved(api, interrupt):
    triple = {"subject": "customer:c-1", "relationship": "knows", "object": "person:ana"}
    api.post("triples", {"triples": [triple]})
    erased = interrupt(graph_writing.GraphWriter, "stored_rivals", erase_customer)
    api.post("triples", {"triples": [triple], "scope": {"customer": "c-2"}})
    assert erased()["facts"] == 2
    assert not tables_holding("c-1")


@racing
def test_a_briefing_does_not_keep_a_fact_that_is_being_erased(api, interrupt):
    desk, fact = hire(api, "desk"), api.write("Allergic to peanuts", scope=SCOPE)
    erased = interrupt(conversations, "log_briefing", lambda api: api.post(f"facts/{fact['id']}/erase"))
    desk.start()
    erased()
    assert not tables_holding("peanuts")


@racing
def test_other_customers_do_not_wait_for_an_erasure(api, interrupt):
    desk = hire(api, "desk")
    for customer in ("c-1", "c-2"):
        desk.talk("I am allergic to peanuts", customer=customer)

    def carry_on(_api):
        other = Desk(desk.key)
        other.talk("I live in Ulsan", customer="c-2")
        other.talk("I live in Leeds", customer="c-3")
        # The erasure goes on only once this ends or waits, so it has not committed unless this waited.
        return other.recall("peanuts", scope=SCOPE | {"customer": "c-2"})[0], Erasure.objects.count()

    finished = interrupt(erasure, "report", carry_on)
    erase_customer(api)
    assert finished() == ("I am allergic to peanuts", 0)


@racing
def test_a_call_that_starts_during_their_erasure_is_told_nothing(api, interrupt):
    desk = hire(api, "desk")
    desk.talk("I am allergic to peanuts")
    started = interrupt(erasure, "report", lambda _api: Desk(desk.key).briefing())
    erase_customer(api)
    assert (started(), tables_holding("peanuts")) == ("", set())


@racing
def test_a_chunk_that_waited_for_an_erasure_is_rejected(api, interrupt):
    rows = [{"line": 1, "fact": {"content": "Likes tea", "scope": SCOPE}}]
    event = api.post("import", {"rows": rows})["event"]
    sent = interrupt(erasure, "report", lambda api: api.post("import", {"rows": rows, "event": event}))
    erase_customer(api)
    assert (len(sent()["rejected"]), tables_holding("c-1")) == (1, set())


@racing
def test_a_write_to_a_space_that_was_just_deleted_is_refused(api, interrupt):
    deleted = interrupt(writing, "commit", lambda api: api.call("DELETE", "", confirm="support"))
    assert "deleted" in api.post("facts", {"content": "Likes tea"}, status=404)["detail"]
    deleted()


@racing
def test_a_merge_of_what_was_just_merged_is_refused(api, interrupt):
    api.post("entities", {"entities": [{"entity": "n:a"}, {"entity": "n:b"}]})
    merge = {"into": "n:a", "entities": ["n:b"]}
    merged = interrupt(merging, "details", lambda api: api.post("entities/merge", merge))
    assert "meanwhile" in api.post("entities/merge", merge, status=404)["detail"]
    merged()


@racing
def test_two_links_of_a_chain_of_undos_do_not_deadlock(api, interrupt):
    written = api.write("Likes tea")
    redone = api.undo(api.undo(written))
    refused = interrupt(undo, "built_upon", lambda api: api.undo(written, status=409))
    api.undo(redone)
    assert "already been undone" in refused()["detail"]


@racing
def test_extraction_into_two_spaces_does_not_deadlock_over_a_new_customer(api, interrupt):
    api.post("/spaces", {"slug": "second"})
    desk = hire(
        api, "desk", spaces=[{"space": each, "auto_remember": True} for each in ("support", "second")]
    )
    desk.post("/runs", {"id": "call", "scope": SCOPE})
    ended = desk.post("/runs/call/end", {"messages": [{"role": "user", "text": "I am allergic to peanuts."}]})
    fact = {"content": "Likes tea", "scope": SCOPE}
    written = interrupt(writing, "describe", lambda api: api.post("/spaces/second/facts", fact))
    assert desk.finish(ended)["memories"] == 1
    written()


def test_a_job_that_loses_the_database_runs_again(api, monkeypatch):
    def lose_the_database(*arguments):
        raise OperationalError

    desk = hire(api, "desk")
    job = desk.end(desk.start(), "I am allergic to peanuts.")["job"]
    with monkeypatch.context() as patch:
        patch.setattr(extracting, "read", lose_the_database)
        with pytest.raises(OperationalError):
            work()
    monkeypatch.setattr(jobs, "deliver", lambda job: worker.run(job.pk))
    jobs.redeliver_lost()
    assert Job.objects.get(pk=job).status == Job.Status.DONE
    assert len(desk.memories()) == 1


def test_nothing_brings_back_a_fact_that_was_written_anew(api):
    first = api.write("Likes tea", scope=SCOPE)
    expiry = api.post("expire", {"scope": SCOPE})
    second = api.write("Likes tea", scope=SCOPE)
    assert str(second["id"]) in api.undo(expiry, status=409)["detail"]
    api.post(f"facts/{first['id']}/restore", status=409)
    assert api.post("restore", {"state": "expired"})["count"] == 0
    api.post("expire", {"scope": SCOPE})
    assert api.post("restore", {"state": "expired"})["count"] == 1
    assert [fact["id"] for fact in api.all("facts")] == [second["id"]]


@racing
def test_two_first_calls_from_one_number_make_one_customer(api, interrupt):
    desk = hire(api, "desk")
    body = {"agent": "desk", "channel": "phone"}
    other = Desk(desk.key)
    other_call = interrupt(
        conversations,
        "introduce",
        lambda _api: other.post("/conversations", body | {"id": "b", "phone": "010-2222-6660"}),
    )
    first = desk.post("/conversations", body | {"id": "a", "phone": "+82 10-2222-6660"})
    assert other_call()["customer"] == first["customer"]


@racing
def test_a_batch_holds_no_scope_while_it_creates_another(api, interrupt):
    api.write("Likes tea", scope=SCOPE)
    was_free = interrupt(locks, "create_scopes", lambda _api: is_free(SCOPE))
    api.post(
        "facts/batch",
        {"facts": [{"content": "Keeps bees", "scope": each} for each in (SCOPE, {"team": "new"})]},
    )
    assert was_free()


@transaction.atomic
def is_free(labels):
    return Scope.objects.filter(labels=labels).select_for_update(skip_locked=True).exists()
