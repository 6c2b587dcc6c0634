"""Each boost decides between comparable facts, and none buries a clearly better one."""

from datetime import timedelta

import pytest
from django.utils import timezone

from facts import tasks

C1 = {"customer": "c-1"}
QUERY = "Which parcel was delayed?"


def ago(days):
    return (timezone.now() - timedelta(days=days)).isoformat()


@pytest.fixture
def rivals(api):
    """Two comparable facts, not yet written: the one that wins on relevance alone, and the other."""
    facts = [api.write(f"Parcel {number} was delayed", scope={"trial": "x"}) for number in (5521, 8307)]
    hits = api.post("recall", {"query": QUERY, "scope": {"trial": "x"}})["items"]
    hits.sort(key=lambda hit: -hit["parts"]["meaning"])
    assert len(hits) == len(facts)
    return [hit["content"] for hit in hits]


def winner(api, **options):
    return api.recall(QUERY, scope=C1, **options)[0]


def test_importance_decides_a_near_tie(api, rivals):
    better, other = rivals
    api.write(better, scope=C1, importance=0.2)
    api.write(other, scope=C1, importance=0.9)
    assert (winner(api), winner(api, preset="similar")) == (other, better)


def test_importance_decays_while_idle_unless_decay_is_off(api, rivals, later):
    better, other = rivals
    api.configure(recency_boost=False)
    api.write(other, scope=C1, importance=1)
    later(days=270)
    api.write(better, scope=C1, importance=0.4)
    assert winner(api) == better
    api.configure(decay_days=None)
    assert winner(api) == other


def test_an_agents_recall_ends_the_idle_time(api, agent, later):
    api.write("Parcel 5521 was delayed", scope=C1)
    question = {"query": QUERY, "scope": C1}
    fresh = api.post("recall", question)["items"][0]["parts"]["importance"]
    later(days=90)
    assert agent.post("recall", question)["items"][0]["parts"]["importance"] == pytest.approx(
        fresh * 0.368, 0.01
    )
    assert api.post("recall", question)["items"][0]["parts"]["importance"] == pytest.approx(fresh, 0.01)


def test_recency_decides_a_near_tie_unless_it_is_off(api, rivals):
    better, other = rivals
    api.write(other, scope=C1, observed_at=ago(1))
    api.write(better, scope=C1, observed_at=ago(400))
    assert winner(api) == other
    api.configure(recency_boost=False)
    assert winner(api) == better


def test_being_recalled_decides_a_near_tie(api, agent, rivals):
    better, other = rivals
    api.write_all([other, better], scope=C1)
    assert winner(api) == better
    for _ in range(15):
        assert agent.recall(other, scope=C1, limit=1) == [other]
    assert winner(api) == other


def test_being_reported_useful_decides_a_near_tie(api, agent, rivals):
    better, other = rivals
    fact, _ = api.write_all([other, better], scope=C1)
    assert winner(api) == better
    agent.post(f"facts/{fact['id']}/useful", scope=C1)
    assert winner(api) == other


def test_all_boosts_together_never_bury_a_clearly_better_fact(api, agent, later):
    api.configure(importance_weight=1, recency_weight=1, usage_weight=1)
    api.write("Is allergic to shellfish", scope=C1, importance=0, observed_at=ago(2000))
    later(days=500)
    favourite = api.write("Enjoys eating fish on Fridays", scope=C1, importance=1)
    for _ in range(10):
        agent.post(f"facts/{favourite['id']}/useful", scope=C1)
    assert api.recall("shellfish allergy", scope=C1)[0] == "Is allergic to shellfish"


def test_an_answer_borrows_from_its_question_in_the_same_run_only(api):
    api.write("Which airline did you fly with to Lisbon?", run="call-1")
    api.write("We went with Norvik Air", run="call-1")
    api.write("We went with Tessel Air", run="call-2")
    hits = {hit["content"]: hit for hit in api.post("recall", {"query": "airline to Lisbon"})["items"]}
    assert list(hits)[1:] == ["We went with Norvik Air", "We went with Tessel Air"]
    assert [hit["parts"]["context"] > 0 for hit in hits.values()] == [False, True, False]
    assert all(hit["score"] == pytest.approx(sum(hit["parts"].values())) for hit in hits.values())


def test_recent_is_newest_first_among_what_is_related(api):
    api.write("The refund for the kettle was paid", observed_at=ago(1))
    api.write("Refund", observed_at=ago(30))
    assert api.recall("Refund", preset="recent") == ["The refund for the kettle was paid", "Refund"]
    assert api.recall() == api.recall("Refund")[::-1]


@pytest.mark.parametrize(
    ("query", "facts"),
    [
        (
            "Where was the refund sent?",
            ["The refund went to the travel card", "Asked whether refunds are possible"],
        ),
        ("환불은 어디로 받나요", ["환불은 카드로 받기를 원함", "배송이 늦어서 환불을 요청함"]),
    ],
)
def test_precise_rereads_the_best_in_either_language(api, query, facts):
    for each in [*facts, "refund 환불 " * 200]:
        api.write(each)
    hits = api.post("recall", {"query": query, "preset": "precise"})["items"]
    shifts = {hit["content"]: hit["parts"]["reranker"] for hit in hits}
    assert (hits[0]["content"], len(hits)) == (facts[0], 3)
    assert shifts[facts[0]] > shifts[facts[1]] >= 0


ORDERS = {
    1: "Ordered a kettle",
    9: "Ordered two pillows",
    35: "Ordered printer paper",
    200: "Ordered an umbrella",
}


@pytest.mark.parametrize(
    ("query", "days"),
    [
        ("What did I order yesterday?", 1),
        ("어제 뭐 주문했지?", 1),
        ("my order of 5 weeks ago", 35),
        ("What did I order on {:%-d %B}?", 200),
        ("{0.month}월 {0.day}일에 주문한 거", 9),
        ("What happened yesterday?", 1),
    ],
)
def test_a_date_in_the_query_finds_what_was_observed_then(api, query, days):
    api.call("PATCH", "/workspace", {"time_zone": "UTC"})
    api.post(
        "facts/batch", {"facts": [{"content": text, "observed_at": ago(age)} for age, text in ORDERS.items()]}
    )
    assert api.recall(query.format(timezone.now() - timedelta(days=days)))[0] == ORDERS[days]


def test_a_day_is_the_workspaces_day(api):
    api.write("Ordered a kettle", observed_at="2025-03-02T08:30:00+09:00")
    api.write("Ordered a toaster", observed_at="2025-03-02T20:00:00Z")
    for zone, expected in (("Asia/Seoul", "Ordered a kettle"), ("UTC", "Ordered a toaster")):
        api.call("PATCH", "/workspace", {"time_zone": zone})
        assert api.recall("order on 2 March 2025")[0] == expected
    assert api.recall("order on 2 March 2025", time_zone="Asia/Seoul")[0] == "Ordered a kettle"
    api.post("recall", {"query": "order", "time_zone": "Seoul"}, status=422)


def test_the_person_named_is_preferred_as_the_speaker(api):
    api.write("Tomas: Maren, I took up pottery.", run="1")
    api.write("Maren: Tomas, I took up archery.", run="2")
    assert "archery" in api.recall("What did Maren take up?")[0]
    assert "pottery" in api.recall("What did Tomas take up?")[0]


KNOWN = [
    "Is vegetarian",
    "Has a cat called Miso",
    "Pays by direct debit",
    "서울 마포구에 살고 있음",
    "Works as a pilot",
]


@pytest.mark.parametrize(
    "query", ["ok thanks", "네 감사합니다", "How do glaciers carve valleys?", "목성의 위성은 몇 개야"]
)
def test_nothing_is_recalled_or_counted_for_an_unrelated_query(api, agent, query):
    api.write_all(KNOWN, scope=C1)
    assert agent.recall(query, scope=C1) == []
    assert [fact["times_reused"] for fact in api.all("facts")] == [0] * 5
    api.configure(min_relevance=0)
    assert len(agent.recall(query, scope=C1)) == 5


def test_an_indirect_match_is_found_without_the_rest(api):
    api.write_all(KNOWN)
    found = api.recall("what should I cook?")
    assert found[0] == "Is vegetarian"
    assert "Pays by direct debit" not in found


def test_an_operator_can_still_search_for_small_talk(api):
    api.write_all([*KNOWN, "Thanks, that's all"])
    assert api.recall("thanks") == ["Thanks, that's all"]


def test_an_admins_preset_overrides_the_space_and_its_deletion_can_be_undone(api):
    api.write_all(["Order 1 was refunded", "Order 2 was refunded"])
    api.call("PUT", "/presets/one", {"top_k": 1})
    assert len(api.recall("refund", preset="one")) == 1
    deleted = api.call("DELETE", "/presets/one")
    assert "blended" in api.post("recall", {"preset": "one"}, status=422)["detail"]
    api.undo(deleted)
    assert len(api.recall("refund", preset="one")) == 1
    api.call("PUT", "/presets/blended", {}, status=409)


def test_an_agents_read_is_logged_until_its_retention_ends(api, agent, later):
    fact = agent.write("Prefers e-mail", scope=C1)
    api.recall("e-mail", scope=C1)
    agent.recall("e-mail", scope=C1, run="call-1")
    (event,) = api.all("events", verb="recall")
    assert (event["scope"], event["run"], event["detail"]["query"]) == (C1, "call-1", "e-mail")
    assert [result["fact"] for result in event["detail"]["results"]] == [fact["id"]]
    later(days=91)
    tasks.upkeep()
    assert [event["verb"] for event in api.all("events")] == ["write"]


def test_a_preview_shows_the_effect_and_saves_nothing(api, rivals, later):
    better, other = rivals
    api.write(other, scope=C1, importance=1)
    api.write(better, scope=C1, importance=0)
    later(days=20)
    seen = api.post("preview", {"settings": {"decay_days": 1}, "recall": {"query": QUERY, "scope": C1}})
    assert (seen["before"][0]["content"], seen["after"][0]["content"]) == (other, better)
    assert (seen["decayed"][0]["content"], round(seen["decayed"][0]["before"], 2)) == (other, 0.8)
    assert api.get("")["decay_days"] == 90
