import pytest

from tests.client import tables_holding

LATE = ("My order has not arrived.", ("agent", "Sorry. I've sent a new one. I'll call you on Friday."))
TUESDAY = "2026-03-03T10:00:00+09:00"


def test_a_conversation_has_one_summary_fact(desk, api):
    summary = desk.talk(*LATE, ended_at=TUESDAY)["summary"]
    (fact,) = api.all("facts")
    assert summary == {
        "issue": "My order has not arrived.",
        "outcome": "I've sent a new one.",
        "next_step": "We promised: I'll call you on Friday (2026-03-06).",
        "fact": fact["id"],
    }


def test_small_talk_has_none_and_a_draft_shows_its_own(desk, api):
    assert desk.talk("Hello? Sorry, bye.")["summary"] is None
    summary = desk.talk(*LATE, draft=True)["summary"]
    assert (summary["issue"], summary["fact"], api.all("facts")) == ("My order has not arrived.", None, [])


def test_the_briefing_has_next_steps_then_conversations_then_facts(desk):
    desk.talk(*LATE)
    desk.talk("The app keeps crashing.")
    desk.talk("I play the cello.")
    text = desk.briefing()
    assert text.index("I'll call you") < text.index("keeps crashing") < text.index("cello")


def test_many_conversations_never_crowd_out_an_allergy(api, desk):
    api.call("PATCH", "/agents/desk", {"briefing_characters": 500})
    desk.talk("I'm allergic to penicillin.")
    for number in range(4):
        desk.talk(f"Order 77{number} has not arrived.", LATE[1])
    assert "penicillin" in desk.briefing()


@pytest.fixture
def allergy(desk, api):
    desk.talk(
        "I'm allergic to walnuts.",
        ("agent", "I've added the walnut allergy to your file. I'll call you on Friday."),
    )
    assert "walnut allergy" in desk.briefing()
    return next(fact for fact in api.all("facts") if fact["sensitive"])


def test_an_excluded_fact_leaves_the_summary_until_that_is_undone(desk, api, allergy):
    excluded = api.exclude(allergy)
    assert ("walnut" in desk.briefing(), "call you" in desk.briefing()) == (False, True)
    api.undo(excluded)
    assert "walnut allergy" in desk.briefing()


@pytest.mark.parametrize("excluded_first", [False, True])
def test_an_erased_fact_leaves_the_summary_and_its_history(desk, api, allergy, excluded_first):
    if excluded_first:
        api.post("exclude", {"ids": [allergy["id"]]})
    api.post(f"facts/{allergy['id']}/erase")
    assert tables_holding("walnut") == set()
    assert "call you" in desk.briefing()
