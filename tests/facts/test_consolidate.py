import pytest

from facts import tasks
from memory_admin.server import worker
from spaces.models import Job
from tests.client import Api, work
from tests.conftest import at_once

C1 = {"customer": "c-1"}
RELATED = [f"Her son is allergic to {food}" for food in ("sesame", "cashews", "shrimp")]
STABLE = ("id", "content", "state", "importance", "times_written", "successor", "observed_at")


def state(api):
    return [{name: fact[name] for name in STABLE} for fact in api.all("facts", state="all")]


@pytest.fixture
def members(api):
    api.write("Drives a van", scope=C1)
    return api.write_all(RELATED, scope=C1)


def test_related_facts_merge_and_every_detail_is_still_found(api, members):
    api.write(RELATED[0], scope={"customer": "c-2"})
    before, queries = state(api), ("cashews", "아들은 참깨 알레르기가 있다", "seafood allergy")
    assert all(api.recall(query, scope=C1)[0] in RELATED for query in queries)
    result = api.consolidate()
    merged = api.fact({"id": api.fact(members[0])["successor"]})
    assert (result["merged"], result["members"]) == (1, 3)
    assert (merged["content"], merged["scope"], merged["times_written"]) == ("\n".join(RELATED), C1, 3)
    assert merged["importance"] > 0.5
    assert all(api.recall(query, scope=C1)[0] == merged["content"] for query in queries)
    assert api.consolidate()["merged"] == 0
    api.undo(result)
    assert state(api) == before


def test_a_dry_run_reports_and_changes_nothing(api, console, members):
    before = state(api)
    result = api.consolidate(dry_run=True)
    assert (result["members"], state(api)) == (3, before)
    assert RELATED[1] in console.get(f"/spaces/support/consolidations/{result['event']}").text


def test_excluding_a_member_removes_its_text_from_the_merged_fact(api, members):
    api.consolidate()
    excluded = api.exclude(members[0])
    assert api.contents() == ["Drives a van", "\n".join(RELATED[1:])]
    api.undo(excluded)
    assert api.contents() == ["Drives a van", "\n".join(RELATED)]
    api.post("exclude", {"ids": [member["id"] for member in members[:2]], "state": "all"})
    assert api.contents() == ["Drives a van", RELATED[2]]


def test_later_writes_still_fold_into_and_supersede_members(api, members):
    api.configure(supersede_on_conflict=True)
    api.consolidate()
    assert api.write(RELATED[1], scope=C1)["outcome"] == "folded"
    api.write("Her son is not allergic to sesame", scope=C1)
    lines = {line for content in api.contents() for line in content.splitlines()}
    assert lines == {"Drives a van", "Her son is not allergic to sesame", *RELATED[1:]}


def test_expiry_by_date_reaches_into_a_merged_fact(api):
    api.write(RELATED[0], observed_at="2020-01-01T00:00Z")
    api.write_all(RELATED[1:])
    api.consolidate()
    assert api.post("expire", {"before": "2021-01-01T00:00Z"})["count"] == 1
    assert api.contents() == ["\n".join(RELATED[1:])]


def test_a_recurring_event_collapses_to_one_line_with_its_days(api):
    for day in (1, 8, 15):
        api.write("배송이 늦게 도착함", kind="event", observed_at=f"2026-03-{day:02}T09:00Z")
    api.consolidate()
    assert api.contents() == ["배송이 늦게 도착함 (2026-03-01, 2026-03-08, 2026-03-15)"]


def test_contradictions_languages_and_other_orders_are_never_merged(api):
    api.write_all(["Wants text alerts", "Does not want text alerts", "Keeps a cat", "고양이를 키움"])
    for order in (1, 2):
        api.write("Refund approved", metadata={"order": order})
    assert api.consolidate()["merged"] == 0


def test_a_minor_idle_fact_decays_once_and_stays_recallable(api, later):
    minor, major = api.write("Mentioned the rain", importance=0.2), api.write("Keeps bees", importance=0.9)
    later(days=100)
    assert [api.consolidate()["decayed"] for _ in range(2)] == [1, 0]
    assert (api.fact(minor)["importance"], api.fact(major)["importance"]) == (0.074, 0.9)
    assert api.recall("rain")[0] == "Mentioned the rain"


def test_it_runs_weekly_unless_turned_off(api, members, later):
    def runs():
        tasks.upkeep()
        work()
        return len(api.all("events", verb="consolidate"))

    assert runs() == 0
    later(days=7)
    assert (runs(), runs()) == (1, 1)
    api.configure(consolidation="off")
    later(days=7)
    assert runs() == 1


def test_a_run_killed_halfway_resumes_as_the_same_event(api, monkeypatch):
    for customer in ("c-1", "c-2"):
        api.write_all(RELATED, scope={"customer": customer})
    before, started = state(api), api.post("consolidate")

    def die(*progress):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Job, "report", die)
        with pytest.raises(SystemExit):
            work()
    assert len(api.contents()) == 4
    worker.run(started["job"])
    result = api.finish(started)
    assert (result["merged"], len(api.all("events", verb="consolidate"))) == (2, 1)
    api.undo(result)
    assert state(api) == before


@pytest.mark.django_db(transaction=True)
def test_a_fact_excluded_during_a_run_is_not_merged_back_in(api):
    doomed = [api.write_all(RELATED, scope={"customer": f"c-{number}"})[0] for number in range(12)]
    started = api.post("consolidate")
    at_once(work, lambda: [Api(api.key).exclude(fact) for fact in doomed])
    api.finish(started)
    assert sorted("\n".join(api.contents()).splitlines()) == sorted(RELATED[1:] * 12)


@pytest.mark.parametrize(
    ("reply", "is_used"),
    [
        ("Her son is allergic to sesame, cashews and shrimp", True),
        ("Her son is allergic to sesame and shrimp", False),
        ("Her son is not allergic to sesame, cashews or shrimp", False),
    ],
)
def test_a_language_models_wording_is_used_only_if_it_keeps_every_detail(
    api, members, language_model, reply, is_used
):
    language_model.replies = [{"statement": reply}]
    api.consolidate()
    assert api.contents()[-1] == (reply if is_used else "\n".join(RELATED))
