from datetime import UTC, datetime, time, timedelta

from django.utils import timezone

from insights.queries import activity, counts
from memory_admin.server import worker
from spaces.models import Event, Job, Space
from tests.client import work
from tests.conftest import log_in
from tests.customers.conftest import hire
from tests.insights.conftest import refresh

SCOPE = {"customer": "c-1", "agent": "desk"}


def totals(api):
    return {name: sum(days) for name, days in api.get("insights")["trends"].items() if any(days)}


def test_trends_are_the_same_before_and_after_the_worker_tallies_them(api):
    desk = hire(api, "desk")
    fact, _again = desk.write_all(["Likes tea", "Likes tea"], scope=SCOPE)
    desk.post("import", {"rows": [{"line": 1, "fact": {"content": "Keeps bees", "scope": SCOPE}}]})
    desk.recall("tea", scope=SCOPE)
    desk.recall("tea", scope={"customer": "c-2"})
    desk.start("c-1"), desk.start("c-2"), desk.start("c-1", draft=True)
    for report in ("useful", "useful", "wrong"):
        desk.post(f"facts/{fact['id']}/{report}", scope=SCOPE)
    before = totals(api)
    assert before | {"events": 0} == {
        **{"events": 0, "writes": 3, "created": 2, "folded": 1, "recalls": 2, "empty_recalls": 1},
        **{"calls": 2, "briefed": 1, "useful": 2, "wrong": 1},
    }
    refresh(api), refresh(api)
    assert totals(api) == before
    desk.recall("tea", scope=SCOPE)
    assert totals(api)["recalls"] == 3


def test_tallies_fall_on_the_days_of_the_time_zone(api):
    api.call("PATCH", "/workspace", {"time_zone": "Asia/Kolkata"})
    day = timezone.now().date() - timedelta(days=3)
    for minute in (29, 31):  # Midnight there is at 18:30.
        moment = datetime.combine(day, time(18, minute), UTC)
        Event.objects.filter(pk=api.write(f"Order {minute} came")["event"]).update(created_at=moment)
    refresh(api)
    found = api.get("insights")
    written = [name for name, count in zip(found["days"], found["trends"]["writes"], strict=True) if count]
    assert written == [str(day), str(day + timedelta(days=1))]


def test_a_large_space_shows_the_workers_counts_and_says_when_they_are_missing(api, console, monkeypatch):
    monkeypatch.setattr(counts, "SMALL", 2)
    monkeypatch.setattr(activity, "UNTALLIED_READ", 2)
    for text in ("Likes tea", "Keeps bees", "Drives a van"):
        api.write(text)
    assert api.get("insights")["counts"] == {}
    for path in ("/", "/spaces/support/insights"):
        assert "still counting" in console.get(path).text
    worker.upkeep()
    work()
    found = api.get("insights")
    assert (found["complete"], found["counts"]["never_used"], bool(found["counted_at"])) == (True, 3, True)
    assert "<dd>3</dd>" in console.get("/").text


def test_spaces_take_turns_and_a_quiet_one_is_left_alone(api, later):
    Space.objects.create(slug="quiet", name="Quiet")
    api.write("Likes tea")

    def refreshed():
        Job.objects.all().delete()
        worker.upkeep(), worker.upkeep()
        assert Job.objects.count() <= 1
        work()
        return sorted(Job.objects.filter(status="done").values_list("space__slug", flat=True))

    assert refreshed() == ["quiet", "support"]
    assert refreshed() == []
    later(minutes=1)
    assert refreshed() == ["support"]


def test_the_commonest_empty_queries_are_listed_until_their_customer_is_erased(api, agent, client, operator):
    asked = [("c-1", "Loyalty points?"), ("c-2", "loyalty  points"), ("c-3", "<b>주차</b>"), ("c-3", "")]
    for customer, query in asked:
        agent.recall(query, scope={"customer": customer})

    def listed():
        return [
            (each["query"], each["count"], each["scopes"]) for each in api.get("insights")["empty_queries"]
        ]

    assert listed() == [("loyalty  points", 2, 2), ("<b>주차</b>", 1, 1)]
    assert "&lt;b&gt;주차" in log_in(client, operator).get("/spaces/support/insights").text
    api.post("erase", {"scope": {"customer": "c-3"}})
    assert listed() == [("loyalty  points", 2, 2)]
