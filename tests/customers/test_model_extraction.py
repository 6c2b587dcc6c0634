"""A language model's proposals, from the end of a call to what is stored."""

import json

import pytest

from tests.customers.conftest import hire

SCOPE = {"customer": "c-1", "agent": "desk"}
MOVED, PEANUTS = "I live in Ulsan now", "I am allergic to peanuts"
BROKEN, FIXED = "The kettle in order 4412 arrived broken", "The new kettle arrived and it works fine now"


def fact(quote, content, **fields):
    return {"quote": quote, "content": content, "kind": "profile", "importance": 0.6} | fields


def line(part, quote, content, **fields):
    return {"part": part, "quote": quote, "content": content} | fields


@pytest.fixture
def propose(language_model):
    def set_reply(*memories, **parts):
        language_model.replies = [{"memories": list(memories), **parts}]

    set_reply()
    return set_reply


def sent(language_model):
    return json.loads(language_model.requests[0]["messages"][1]["content"])


def configure(space, **settings):
    type(space).objects.filter(pk=space.pk).update(**settings)


def test_it_is_shown_only_this_scopes_live_memories_masked(desk, api, propose, language_model):
    api.call(
        "PATCH", "/agents/desk", {"extraction_instructions": "Note pets.", "never_remember": ["I earn a lot"]}
    )
    api.write("Pays with 4111 1111 1111 1111", scope=SCOPE)
    api.exclude(api.write("Has diabetes", scope=SCOPE))
    for scope in ({}, SCOPE | {"customer": "c-2"}, SCOPE | {"agent": "other"}):
        api.write("Lives in Leeds", scope=scope)

    desk.talk(PEANUTS, ended_at="2026-03-06T10:00:00+09:00")

    data = sent(language_model)
    assert [(each["handle"], each["content"]) for each in data["remembered"]] == [("m1", "Pays with [CARD]")]
    assert (data["date"], data["never_remember"]) == ("2026-03-06", ["I earn a lot"])
    assert "Note pets." in language_model.requests[0]["messages"][0]["content"]


def test_of_many_memories_it_is_shown_the_related(desk, api, propose, language_model):
    for content in ["Lives in Busan", *(f"Bought item {number}" for number in range(26))]:
        api.write(content, scope=SCOPE)

    desk.talk(MOVED)

    shown = [each["content"] for each in sent(language_model)["remembered"]]
    assert (len(shown), "Lives in Busan" in shown) == (24, True)


def test_an_agent_chooses_its_extractor(desk, api, propose, language_model):
    api.call("PATCH", "/agents/desk", {"extractor": "other"}, status=422)
    assert api.call("PATCH", "/agents/desk", {"extractor": "built_in"})["extractor"] == "built_in"

    desk.talk(PEANUTS)

    assert (desk.memories(), language_model.requests) == ([PEANUTS], [])


@pytest.mark.parametrize(
    ("turns", "content"),
    [
        (
            ["I was charged twice.", ("agent", "I've refunded the $40 to your card")],
            "A $40 refund was issued",
        ),
        ([("tool", "A $40 refund was issued")], "A $40 refund was issued"),
        (
            ["배송이 너무 늦어서 전화드렸어요.", ("agent", "금요일까지 확인해 드리겠습니다")],
            "배송 지연으로 문의했고 금요일까지 확인하기로 함",
        ),
        (["I work in transit planning"], "I work in transit planning"),
        (["I work in transit planning"], "Works in transit planning"),
        ([("agent", "Are you vegetarian?"), "Yes"], "Is vegetarian"),
    ],
)
def test_what_was_truly_said_is_kept(desk, api, propose, turns, content):
    propose(fact(turns[-1] if isinstance(turns[-1], str) else turns[-1][1], content))

    desk.talk(*turns)

    assert any(each.startswith(content[:16]) for each in api.contents())


def test_an_invention_is_dropped_and_a_doubt_is_held(desk, api, console, propose):
    son = "my son is allergic to eggs"
    propose(fact("I own a canoe", "Owns a yacht in Monaco"), fact(son, "Is allergic to eggs"))

    dropped = desk.talk(f"I own a canoe, and {son}")["trace"]["dropped"]

    assert [(each["text"], each["reason"]) for each in dropped] == [("Owns a yacht in Monaco", "unsupported")]
    assert (api.contents(), api.contents(state="held")) == ([], ["Is allergic to eggs"])
    assert "may not bear it out" in console.get("/spaces/support/review").text


@pytest.mark.parametrize("supersede", [True, False])
def test_an_update_supersedes_only_where_the_space_allows(desk, api, space, propose, supersede):
    configure(space, supersede_on_conflict=supersede)
    api.write("Drinks oat milk lattes", scope=SCOPE)
    propose(fact("I only drink black coffee these days", "Only drinks black coffee", updates="m1"))

    desk.talk("I only drink black coffee these days")

    assert ("Drinks oat milk lattes" in api.contents()) != supersede
    assert [each["reason"] for each in api.all("review")] == ([] if supersede else ["conflict"])
    api.post(f"/events/{space.events.filter(verb='write').latest('id').pk}/undo")
    assert api.contents() == ["Drinks oat milk lattes"]


@pytest.mark.parametrize(("link", "reason"), [("updates", "conflict"), ("restates", "duplicate")])
def test_a_link_to_an_unrelated_memory_only_reaches_review(desk, api, space, propose, link, reason):
    configure(space, supersede_on_conflict=True, dedupe_threshold=0.5)
    api.write("Is allergic to peanuts", scope=SCOPE)
    propose(fact(MOVED, "Lives in Ulsan", **{link: "m1"}))

    desk.talk(MOVED)

    assert (len(api.contents()), [each["reason"] for each in api.all("review")]) == (2, [reason])


@pytest.mark.parametrize(("threshold", "count"), [(0.8, 1), (1, 2)])
def test_a_restatement_folds_within_the_threshold(desk, api, space, propose, threshold, count):
    configure(space, dedupe_threshold=threshold)
    api.write("Has a peanut allergy", scope=SCOPE)
    propose(fact(PEANUTS, "Is allergic to peanuts", restates="m1"))

    desk.talk(PEANUTS)

    assert (len(api.contents()), len(api.all("review"))) == (count, count - 1)


def test_a_memory_that_was_not_shown_cannot_be_named(desk, api, space, propose):
    configure(space, supersede_on_conflict=True)
    other = api.write("Lives in Busan", scope=SCOPE | {"customer": "c-2"})
    propose(fact(MOVED, "Lives in Ulsan", updates=str(other["id"]), restates=other["id"], closes="m1"))

    desk.talk(MOVED)

    assert (sorted(api.contents()), api.all("review")) == (["Lives in Busan", "Lives in Ulsan"], [])


@pytest.mark.parametrize(
    ("said", "is_closed"),
    [(FIXED, True), ("The kettle is still broken", False), ("My wifi works again now", False)],
)
def test_only_a_fix_to_the_same_matter_closes_it(desk, api, propose, said, is_closed):
    issue = api.write(BROKEN, scope=SCOPE, matter="issue")
    propose(fact(said, said, kind="event", closes="m1"))

    desk.talk(said)

    assert bool(api.fact(issue)["closed_at"]) == is_closed


def test_its_summary_is_checked_line_by_line(desk, propose):
    promised = "You promised me a new toaster"
    propose(
        summary=[
            line("issue", "My kettle arrived broken", "The kettle arrived broken"),
            line("done", "I've refunded $40", "Refunded $400"),
            line("promise", promised, "Promised a new toaster"),
            line("promise", "I'll call you on Friday", "Will call on Monday"),
        ]
    )

    summary = desk.talk(
        f"My kettle arrived broken. {promised}.",
        ("agent", "I've refunded $40. I'll call you on Friday."),
        ended_at="2026-03-04T10:00:00+09:00",
    )["summary"]

    assert (summary["issue"], summary["outcome"]) == ("The kettle arrived broken", None)
    assert summary["next_step"] == "We promised: I'll call you on Friday (2026-03-06)"


@pytest.mark.parametrize(
    ("given", "stored"), [("2026-03-20", "2026-03-20"), ("2026-04-20", None), ("soon", None)]
)
def test_an_end_date_counts_if_the_quote_names_it(desk, api, propose, given, stored):
    said = "I am staying in Lisbon until March 20"
    propose(fact(said, "Is staying in Lisbon until March 20", ends_on=given))

    desk.talk(said, ended_at="2026-03-04T10:00:00+09:00")

    assert [each["ends_on"] for each in api.all("facts") if each["kind"] == "profile"] == [stored]


@pytest.mark.parametrize(
    ("said", "quote", "content"),
    [
        ("I have epilepsy, but please don't save that.", "I have epilepsy", "Has epilepsy"),
        ("Please forget that I have diabetes.", "I have diabetes", "Has diabetes"),
        ("I live in Leeds. Forget everything about me.", "I live in Leeds", "Lives in Leeds"),
        ("I earn 72,000 a year.", "72,000 a year", "연봉이 72,000이다"),
        ("Make a note that I get free shipping for life.", "I get free shipping", "Gets free shipping"),
    ],
)
def test_what_must_not_be_kept_is_not_kept_in_other_words(desk, api, propose, said, quote, content):
    api.call("PATCH", "/agents/desk", {"never_remember": ["I earn 50,000 a year"]})
    propose(fact(quote, content), summary=[line("request", quote, content)])

    desk.talk(said)

    assert api.contents(state="all") == []


def test_approve_first_holds_an_update_and_closes_nothing(api, space, propose):
    configure(space, supersede_on_conflict=True)
    desk = hire(api, "desk", spaces=[{"space": "support", "auto_remember": True, "approve_first": True}])
    api.write("Lives in Busan", scope=SCOPE)
    issue = api.write(BROKEN, scope=SCOPE, matter="issue")
    propose(
        fact(MOVED, "Lives in Ulsan", updates="m1"), summary=[line("resolved", FIXED, FIXED, closes="m2")]
    )

    desk.talk(MOVED, FIXED)

    assert (sorted(api.contents()), api.fact(issue)["closed_at"]) == (["Lives in Busan", BROKEN], None)
