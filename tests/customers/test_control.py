"""Held facts, `never_remember` and `approve_first`."""

import pytest

from tests.customers.conftest import hire

SCOPE = {"customer": "c-1", "agent": "desk"}


@pytest.mark.parametrize(("decision", "state"), [("keep_first", "excluded"), ("keep_second", "live")])
def test_an_excluded_fact_in_other_words_is_held_until_a_person_decides(desk, api, decision, state):
    api.exclude(desk.write("Is allergic to peanuts", scope=SCOPE))
    held = desk.write("Has a peanut allergy", scope=SCOPE)
    assert (held["state"], desk.recall("peanuts", scope=SCOPE), desk.briefing()) == ("held", [], "")
    assert desk.write("Has a peanut allergy", scope=SCOPE)["id"] == held["id"]
    (item,) = api.all("review")
    api.post(f"review/{item['id']}", {"decision": decision})
    assert api.fact(held)["state"] == state


@pytest.mark.parametrize(
    ("excluded", "other"),
    [
        ("Is allergic to peanuts", "Is allergic to latex"),
        ("Order 4412 was refunded", "Order 4413 was refunded"),
        ("Lives in Leeds", "Lives in York"),
    ],
)
def test_another_fact_of_the_same_shape_is_not_held(desk, api, excluded, other):
    api.exclude(desk.write(excluded, scope=SCOPE))
    assert desk.write(other, scope=SCOPE)["state"] == "live"


def test_approve_first_holds_facts_summaries_and_attributes(api):
    desk = hire(api, "careful", spaces=[{"space": "support", "auto_remember": True, "approve_first": True}])
    api.call("PUT", "/attributes/city", {})
    talk = desk.talk("My kettle arrived broken.", ("agent", "What is your city?"), "Denver")
    assert (desk.briefing(), talk["summary"], len(api.contents(state="held"))) == ("", None, 2)
    for item in api.all("review"):
        api.post(f"review/{item['id']}", {"decision": "keep_first"})
    assert all(text in desk.briefing() for text in ("kettle", '"city": "Denver"'))


def test_never_remember_drops_what_resembles_an_example_and_has_a_preview(desk, api, console):
    examples = {"never_remember": ["I earn 50,000 a year"]}
    said = ("I earn about 72,000.", ("agent", "I see."), "I play the cello.")
    desk.talk(*said, customer="c-2")
    assert [each["content"] for each in api.post("/agents/desk/preview", examples)["items"]] == [said[0]]
    assert said[0] in console.post("/agents/desk/preview", examples).text
    api.call("PATCH", "/agents/desk", examples)
    dropped = desk.talk(*said)["trace"]["dropped"]
    assert desk.memories() == ["I play the cello."]
    assert "never_remember" in {each["reason"] for each in dropped}
    remembered = desk.post(
        "/agents/desk/tools/remember", {"arguments": {"content": "Earns 72,000 a year"}, "scope": SCOPE}
    )
    assert remembered["outcome"] == "dropped"


@pytest.mark.parametrize("framed", [True, False])
def test_our_own_briefing_in_a_turn_is_never_extracted(desk, framed):
    desk.talk("I play the cello.")
    briefing = desk.briefing()
    pasted = briefing if framed else briefing.splitlines()[-2]
    desk.talk(f"{pasted}\nI'm a nurse.", customer="c-2")
    assert desk.memories("c-2") == ["I'm a nurse."]


@pytest.mark.parametrize(
    ("asked", "said", "tier"),
    [
        ("What is your membership level?", "I'm a bronze", "Bronze"),
        ("회원 등급이 어떻게 되세요?", "골드요", "Gold"),
    ],
)
def test_a_short_answer_fills_an_attribute(desk, api, asked, said, tier):
    api.call(
        "PUT",
        "/attributes/tier",
        {"label": "Membership tier", "type": "choice", "choices": ["Bronze", "Silver", "Gold"]},
    )
    desk.talk(("agent", asked), said)
    assert api.get("/customers/c-1")["attributes"] == {"tier": tier}
