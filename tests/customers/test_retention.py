from customers.actions import retention
from customers.actions.retention import remove_old_transcripts
from runs.models import Run
from tests.client import tables_holding, work
from tests.conftest import log_in


def keep_for(api, days, status=None):
    return api.call("PATCH", "/agents/desk", {"transcript_days": days}, status)


def test_only_facts_and_quotes_outlast_it(api, desk, client, admin, later):
    api.write("Keeps bees", scope={"customer": "c-1"})
    call = desk.start()
    desk.post("/agents/desk/context", {"query": "weather in Zanzibar", "run": call["id"]})
    desk.finish(desk.end(call, "I am allergic to peanuts.", ("agent", "Lovely weather in Zanzibar today.")))
    keep_for(api, 30)
    later(days=29)
    remove_old_transcripts()
    assert tables_holding("Zanzibar") >= {"runs_run", "spaces_event"}
    later(days=2)
    remove_old_transcripts()

    assert tables_holding("Zanzibar") == set()
    run = api.get(f"/conversations/{call['id']}")
    assert (run["messages"], run["briefing"]["text"], run["trace"]["dropped"]) == ([], "", [])
    assert any("peanuts" in (each["quote"] or "") for each in api.all("/customers/c-1/memories"))
    assert "retention period" in log_in(client, admin).get(f"/runs/{call['id']}").text


def test_null_keeps_them_for_good_and_other_changes_leave_it(api, desk):
    assert api.get("/agents/desk")["transcript_days"] is None
    keep_for(api, 0, status=422)
    keep_for(api, 7)
    assert api.call("PATCH", "/agents/desk", {"summary_days": 5})["transcript_days"] == 7
    assert keep_for(api, None)["transcript_days"] is None


def test_it_waits_for_extraction_and_works_in_batches(api, desk, later, monkeypatch):
    monkeypatch.setattr(retention, "RUNS_AT_ONCE", 1)
    monkeypatch.setattr(retention, "BATCHES", 2)
    for _each in range(3):
        desk.end(desk.start(), "Hello")
    keep_for(api, 1)
    later(days=2)
    for kept in (3, 1, 0):
        remove_old_transcripts()
        assert Run.objects.exclude(messages=[]).count() == kept
        work()


def test_a_request_can_still_be_erased_afterwards(api, desk, later):
    desk.talk("I am allergic to peanuts.")
    desk.talk("Please forget that I am allergic to peanuts.")
    keep_for(api, 1)
    later(days=2)
    remove_old_transcripts()
    (request,) = api.all("review", reason="forget")
    api.post(f"review/{request['id']}/erase", {})
    assert tables_holding("peanuts") == set()
