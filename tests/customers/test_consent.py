"""What a customer asks us not to keep, or to forget."""

import pytest

from tests.client import tables_holding


def requests(api):
    return api.all("review", reason="forget")


@pytest.mark.parametrize(
    ("turns", "word"),
    [
        (["I have epilepsy, but please don't save that."], "epilepsy"),
        (
            [
                "I have epilepsy.",
                ("agent", "Sorry to hear about the epilepsy."),
                "Please don't write that down.",
            ],
            "epilepsy",
        ),
        (["Off the record, I'm pregnant."], "pregnant"),
        (["제가 공황장애가 있어요", ("agent", "네"), "방금 말한 건 저장하지 마세요"], "공황"),
    ],
)
def test_what_they_ask_us_not_to_keep_is_stored_nowhere(desk, turns, word):
    desk.talk("I play the cello.", ("agent", "Lovely."), *turns)
    assert tables_holding(word) == set()
    assert desk.memories() == ["I play the cello."]


@pytest.mark.parametrize(
    ("known", "asked"),
    [
        ("I have diabetes.", "Please forget that I have diabetes."),
        ("저는 당뇨가 있어요", "제가 당뇨 있다고 한 거 잊어 주세요"),
    ],
)
def test_a_request_to_forget_excludes_what_it_names_and_can_be_undone(desk, api, console, known, asked):
    desk.talk(known, ("agent", "Noted."), "I have asthma.")
    desk.talk(known, customer="c-2")
    desk.talk(asked)
    assert (desk.memories(), desk.memories("c-2")) == (["I have asthma."], [known])
    assert "1 request to be forgotten" in console.get("/").text
    assert known in console.get("/spaces/support/review").text
    (request,) = requests(api)
    api.undo(request["detail"])
    assert (sorted(desk.memories()), requests(api)) == (sorted([known, "I have asthma."]), [])


def test_an_admin_erases_what_was_named_with_the_request_itself(desk, api):
    desk.talk("I have diabetes.", ("agent", "Noted."), "I play the cello.")
    desk.talk("Please forget that I have diabetes.")
    api.post(f"review/{requests(api)[0]['id']}/erase")
    assert (tables_holding("diabetes"), desk.memories(), requests(api)) == (set(), ["I play the cello."], [])


def test_forget_everything_leaves_nothing_to_brief_and_offers_erasure(desk, api):
    api.call("PUT", "/attributes/city", {})
    desk.talk("My kettle arrived broken.", ("agent", "What is your city?"), "Denver", "I play the cello.")
    desk.talk("I'm a nurse. Please delete everything you know about me.")
    assert desk.briefing() == ""
    api.post(f"review/{requests(api)[0]['id']}/erase")
    assert tables_holding("cello") == set()


def test_a_request_that_matches_nothing_still_reaches_review(desk, api):
    desk.talk("I play the cello.")
    desk.talk("Forget what I told you about my divorce.")
    assert ([each["detail"]["count"] for each in requests(api)], desk.memories()) == (
        [0],
        ["I play the cello."],
    )


def test_a_draft_forgets_nothing(desk, api):
    desk.talk("I play the cello.")
    desk.talk("Please delete everything you know about me.", draft=True)
    assert (desk.memories(), requests(api)) == (["I play the cello."], [])


@pytest.mark.parametrize(
    "said", ["I forgot my password.", "Don't forget the extra sauce.", "비밀번호를 잊어버렸어요"]
)
def test_other_talk_of_forgetting_is_no_request(desk, api, said):
    desk.talk(said)
    assert requests(api) == []


def test_asking_twice_in_one_turn_is_one_request(desk, api):
    desk.talk("저는 당뇨가 있어요")
    desk.talk("저에 대한 정보 다 삭제해 주세요. 기억하지 마세요.")
    assert ([each["detail"]["everything"] for each in requests(api)], desk.memories()) == ([True], [])


def test_review_names_who_asked_and_offers_no_undo_of_nothing(desk, api, console):
    desk.talk("Forget what I told you about my divorce.")
    api.call("PATCH", "/customers/c-1", {"name": "Mina"})
    page = console.get("/spaces/support/review").text
    assert '<a href="/customers/c-1">Mina</a>' in page
    assert ("Mark done" in page, "Keep it excluded" in page, "/undo" in page) == (True, False, False)


def test_neighbouring_clauses_that_are_not_kept_leave_one_mark(desk):
    (turn,) = desk.talk("저 당뇨 있는데 이건 기록하지 마세요.")["messages"]
    assert turn["text"] == "[NOT KEPT]"


@pytest.mark.parametrize(
    ("known", "asked"),
    [
        ("I'm allergic to peanuts", "Forget that I'm allergic to peanuts."),
        ("저 당뇨가 있어요", "제가 당뇨 있다는 거 잊어주세요"),
        ("저 작년에 이혼해서 혼자 살아요", "이혼한 거는 지워주세요"),
    ],
)
def test_a_blunt_request_is_not_taken_for_the_fact_that_it_repeats(desk, known, asked):
    desk.talk(known)
    desk.talk(asked)
    assert desk.memories() == []


def test_a_sensitive_fact_is_not_joined_to_the_next_one(desk):
    desk.talk("I have lupus", ("agent", "Noted"), "I live in Hull")
    assert sorted(desk.memories()) == ["I have lupus", "I live in Hull"]


def test_off_the_record_withdraws_what_the_agent_saved_in_that_call_alone(desk, api):
    desk.talk("My son has asthma.")
    started = desk.start()
    for content in ("Customer has asthma", "Customer plays the cello"):
        desk.write(content, run=started["id"])
    desk.finish(desk.end(started, "I have asthma", ("agent", "Noted."), "actually don't save that"))
    assert sorted(desk.memories()) == ["Customer plays the cello", "My son has asthma."]
    assert len(requests(api)) == 1


@pytest.mark.parametrize(("is_undone", "kept"), [(False, []), (True, ["I have epilepsy."])])
def test_forgetting_everything_reaches_a_chat_that_was_still_open(desk, api, is_undone, kept):
    chat, other = desk.start(), desk.start("c-2")
    desk.talk("Forget everything about me.")
    if is_undone:
        api.undo(requests(api)[0]["detail"])
    for started in (chat, other):
        desk.finish(desk.end(started, "I have epilepsy."))
    assert (desk.memories(), desk.memories("c-2")) == (kept, ["I have epilepsy."])


def test_a_call_that_begins_while_the_request_waits_for_a_worker_is_remembered(desk):
    desk.end(desk.start(), "Forget everything about me.")
    desk.talk("I play the cello.")
    assert desk.memories() == ["I play the cello."]


def test_a_request_that_matched_nothing_says_so_and_offers_their_facts(desk, api, console):
    desk.talk("I play the cello.")
    desk.talk("Please forget that I have diabetes.")
    page = console.get(f"/spaces/support/review/{requests(api)[0]['id']}/erase").text
    assert "erases no memory" in page
    assert "I play the cello." in page
    assert "They asked us to forget" in console.get("/customers/c-1").text


@pytest.mark.parametrize(
    ("turns", "word"),
    [
        (
            [
                "I take antidepressants so no caffeine.",
                "I'm allergic to shrimp.",
                "Oh, what I said earlier about my medication, please don't save that.",
            ],
            "antidepressants",
        ),
        (
            [
                "제가 우울증 약을 먹고 있어요",
                "저 새우 알레르기도 있어요",
                "아까 우울증 얘기는 저장하지 말아주세요",
            ],
            "우울증",
        ),
        (["My card ends in 77.", "I'm allergic to shrimp.", "Don't save my card details."], "card details"),
        (["저 새우 알레르기도 있어요", "카드 정보는 저장하지 마세요"], "카드 정보"),
    ],
)
def test_a_request_that_names_its_subject_spares_the_turn_before_it(desk, turns, word):
    desk.talk(*(each for turn in turns for each in (turn, ("agent", "OK"))))
    assert tables_holding(word) == set()
    assert turns[-2] in desk.memories()


def test_what_an_unclear_request_may_mean_is_neither_briefed_nor_lost(desk, api):
    desk.talk("I have HIV.", ("agent", "ok"), "I live in Leeds.", "please don't record my health condition")
    assert (desk.memories(), api.contents(state="held")) == (["I live in Leeds."], ["I have HIV."])
    assert len(requests(api)) == 1


def test_the_agents_echo_goes_with_what_is_not_kept_or_is_erased(desk, api):
    desk.talk(
        "I'm pregnant so no raw egg.", ("agent", "I'll note that you're pregnant."), "Please don't save that."
    )
    desk.talk("I have lupus.", ("agent", "Sorry to hear about the lupus, noted."))
    desk.talk("Forget that I have lupus")
    api.post(f"review/{requests(api)[0]['id']}/erase")
    assert tables_holding("pregnant") == tables_holding("lupus") == set()
