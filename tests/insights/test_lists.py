from facts.queries import lists
from insights.actions import screening
from tests.insights.conftest import refresh

SCOPE = {"customer": "c-1"}


def test_a_wrong_report_is_counted_listed_and_undone(api, agent):
    fact, _other = api.write_all(["Lives in Ulsan", "Likes tea"], scope=SCOPE)
    agent.post(f"facts/{fact['id']}/wrong", status=404, scope={"customer": "c-2"})
    report = agent.post(f"facts/{fact['id']}/wrong", scope=SCOPE)
    assert (report["times_wrong"], report["state"]) == (1, "live")
    assert api.contents(view="reported") == ["Lives in Ulsan"]
    api.undo(report)
    assert api.contents(view="reported") == []


def test_a_corrected_fact_is_no_longer_reported_until_that_is_undone(api):
    fact = api.write("Lives in Ulsan")
    api.post(f"facts/{fact['id']}/wrong")
    replaced = api.replace(fact, "Lives in Busan")
    assert api.contents(view="reported") == []
    api.undo(replaced)
    assert api.contents(view="reported") == ["Lives in Ulsan"]


def test_recalls_decide_what_is_never_used_and_most_used(api, agent, monkeypatch):
    monkeypatch.setattr(lists, "MOST_USED", 2)
    api.write_all(["Keeps bees", "Drives a van", "Likes tea", "Plays chess"], scope=SCOPE)
    for query in ["bees", "van", "van", "tea", "tea", "tea"]:
        agent.recall(query, scope=SCOPE, limit=1)
    assert api.contents(view="never_used") == ["Plays chess"]
    assert [each["content"] for each in api.all("facts", view="most_used", limit=1)] == [
        "Likes tea",
        "Drives a van",
    ]
    assert api.post("expire", {"view": "most_used"})["count"] == 2


def test_a_fact_is_stale_when_neither_stated_nor_recalled_for_the_decay_time(api, agent, later):
    api.configure(decay_days=30)
    api.write_all(["Keeps bees", "Drives a van", "Likes tea"], scope=SCOPE)
    later(days=20)
    agent.recall("bees", scope=SCOPE, limit=1)
    api.write("Likes tea", scope=SCOPE)
    assert api.contents(view="stale") == []
    later(days=20)
    assert api.contents(view="stale") == ["Drives a van"]


def test_a_view_is_a_condition_of_bulk_calls_and_of_the_facts_tab(api, console):
    fact, _other = api.write_all(["Lives in Ulsan", "Likes tea"])
    api.post(f"facts/{fact['id']}/wrong")
    page = console.get("/spaces/support/facts?view=reported").text
    assert ("Lives in Ulsan" in page, "Likes tea" in page) == (True, False)
    assert api.post("exclude", {"view": "reported"})["count"] == 1
    assert api.contents() == ["Likes tea"]
    assert "view" in api.get("facts", view="nonsense", status=422)["detail"]


def test_the_job_marks_sensitive_facts_that_came_through_the_api_and_reads_each_once(api):
    *_, plain = api.write_all(["Has type 2 diabetes", "우울증 약을 복용 중", "...", "Prefers e-mail"])
    api.write("Collects stamps", sensitive=True)
    assert refresh(api) == {"screened": 5}
    assert api.contents(view="sensitive") == ["Has type 2 diabetes", "우울증 약을 복용 중", "Collects stamps"]
    api.replace(plain, "Uses a wheelchair")
    assert refresh(api) == {"screened": 1}
    assert api.fact(plain)["sensitive"]


def test_screening_stops_when_its_time_is_up_and_goes_on_the_next_time(api, space, monkeypatch):
    monkeypatch.setattr(screening, "AT_ONCE", 2)
    api.write_all(["Has asthma", "Likes tea", "Keeps bees"])
    assert [screening.screen(space, 0) for _turn in range(3)] == [2, 1, 0]
    assert api.contents(view="sensitive") == ["Has asthma"]


def test_an_open_issue_is_not_offered_for_pruning(api, console, later):
    issue, _other = api.write_all(["The kettle leaks", "Plays chess"], scope=SCOPE)
    for action in ("close", "reopen"):
        api.post(f"/customers/c-1/memories/{issue['id']}/{action}")
    assert "includes new facts" in console.get("/spaces/support/facts?view=never_used").text
    later(days=400)
    assert api.contents(view="never_used") == api.contents(view="stale") == ["Plays chess"]
