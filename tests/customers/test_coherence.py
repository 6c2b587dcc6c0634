"""A prompt says each thing once, and the two sides of a conflict together."""

import pytest

from spaces.models import Space

SCOPE = {"customer": "c-1", "agent": "desk"}
MARK = "(newer, may contradict the above)"


def lines(text):
    return text.splitlines()[2:-1]


def context(desk, **body):
    return desk.post("/agents/desk/context", {"scope": SCOPE, **body})["text"]


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("I'm allergic to peanuts.", "I'm not allergic to peanuts."),
        ("땅콩 알레르기가 있어요.", "땅콩 알레르기 없어요."),
    ],
)
def test_the_sides_of_a_conflict_are_together_with_the_newer_marked(desk, older, newer):
    for said in (older, "I play the cello.", newer):
        desk.talk(said)
    for text in (desk.briefing(), context(desk), context(desk, query=older, limit=1)):
        at = next(at for at, line in enumerate(lines(text)) if older in line)
        assert (f'{MARK}: "{newer}"' in lines(text)[at + 1], text.count(MARK)) == (True, 1)


def test_the_mark_goes_with_the_other_side(desk, api):
    older, _newer = api.write_all(["Is allergic to peanuts", "Is not allergic to peanuts"], scope=SCOPE)
    started = desk.start()
    api.post(f"facts/{older['id']}/erase")
    for text in (api.get(f"/conversations/{started['id']}")["briefing"]["text"], desk.briefing()):
        assert (len(lines(text)), MARK in text) == (1, False)


def test_where_only_one_side_fits_it_is_the_newer(desk, api):
    api.call("PATCH", "/agents/desk", {"briefing_characters": 500})
    api.write_all([f"{city} {'and so on ' * 20}" for city in ("Daejeon", "Ulsan")], scope=SCOPE, key="city")
    assert ["Ulsan" in line for line in lines(desk.briefing())] == [True]


@pytest.mark.parametrize(
    ("label", "older", "newer", "value"),
    [
        ("Address", "My address is 12 Oak Street.", "My new address is 40 Maple Avenue.", "40 Maple Avenue"),
        ("Address", "My address is 12 Oak Street.", "I've moved to 40 Maple Avenue.", "40 Maple Avenue"),
        (
            "Address",
            "I live at 12 Oak Street.",
            "My address has changed to 40 Maple Avenue.",
            "40 Maple Avenue",
        ),
        (
            "주소",
            "제 주소는 마포구 월드컵로 12입니다.",
            "새 주소는 강남구 테헤란로 40입니다.",
            "강남구 테헤란로 40",
        ),
        (
            "주소",
            "제 주소는 마포구 월드컵로 12입니다.",
            "주소가 강남구 테헤란로 40으로 바뀌었어요.",
            "강남구 테헤란로 40",
        ),
        (
            "주소",
            "제 주소는 마포구 월드컵로 12입니다.",
            "강남구 테헤란로 40으로 이사했어요.",
            "강남구 테헤란로 40",
        ),
    ],
)
def test_a_changed_address_is_a_conflict_and_the_attribute_follows(desk, api, label, older, newer, value):
    api.call("PUT", "/attributes/home", {"label": label})
    desk.talk(older)
    desk.talk(newer)
    assert api.reviews() == [("conflict", older, newer)]
    assert f'"{label}": "{value}"' in desk.briefing()


@pytest.mark.parametrize(
    "pair", [("Works at Norvik", "Works at Reception"), ("Lives in Leeds", "Lives in Headingley")]
)
def test_what_may_both_be_true_is_not_superseded(api, pair):
    api.configure(supersede_on_conflict=True)
    api.write_all(pair, scope=SCOPE)
    assert set(api.contents()) == set(pair)


def test_two_spaces_that_remember_the_same_say_it_once(desk, api):
    Space.objects.create(slug="copy", name="Copy")
    spaces = [{"space": slug, "auto_remember": True} for slug in ("support", "copy")]
    api.call("PATCH", "/agents/desk", {"spaces": spaces})
    desk.talk("I'm allergic to peanuts.", "The app keeps crashing.")
    desk.talk("I'm not allergic to peanuts.")
    started = desk.start()
    for text in (started["briefing"]["text"], context(desk)):
        assert (len(lines(text)), text.count(MARK)) == (3, 1)
    assert context(desk, run=started["id"]) == ""


@pytest.mark.parametrize(
    ("one", "other", "scope", "count"),
    [
        ("Has a peanut allergy", "Is allergic to peanuts", SCOPE, 1),
        ("땅콩 알레르기가 있어요", "땅콩 알레르기 있음", SCOPE, 1),
        ("Prefers email", "prefers email.", {"customer": "c-1"}, 1),
        ("Is allergic to peanuts", "Is allergic to latex", SCOPE, 2),
        ("Prefers tea to coffee", "Prefers coffee to tea", {"customer": "c-1"}, 2),
    ],
)
def test_only_near_duplicates_appear_once(desk, api, one, other, scope, count):
    api.write(one, scope=SCOPE)
    api.write(other, scope=scope)
    assert len(lines(desk.briefing())) == len(lines(context(desk))) == count


def test_context_adds_only_what_the_briefing_did_not_say(desk, api):
    cello, _bees, _nuts = api.write_all(["Plays the cello", "Keeps bees", "Is allergic to nuts"], scope=SCOPE)
    run = desk.start()["id"]
    assert context(desk, run=run, query="bees") == ""
    asked = desk.post("/agents/desk/tools/recall", {"arguments": {"query": "bees"}, "run": run})
    assert "bees" in asked["text"]
    api.replace(cello, "Plays the viola")
    api.write("Is not allergic to nuts", scope=SCOPE)
    told = [line.split('"')[1] for line in lines(context(desk, run=run))]
    assert told == ["Is allergic to nuts", "Is not allergic to nuts", "Plays the viola"]


def test_a_run_that_got_no_briefing_gets_everything(desk, api):
    api.write("Keeps bees", scope=SCOPE)
    assert "bees" in context(desk, run=desk.start(channel="chat")["id"])


def test_a_promise_that_is_still_open_speaks_for_a_closed_copy(desk, api):
    api.write("We will call back with the price", scope={"customer": "c-1"}, matter="promise")
    newer = api.write("We will call back with the price", scope=SCOPE, matter="promise")
    api.post(f"facts/{newer['id']}/close")
    assert [item["progress"] for item in desk.start()["briefing"]["items"]] == ["open"]


def test_a_short_korean_question_is_not_taken_for_small_talk(desk):
    desk.write("땅콩 알레르기도 있어요", scope=SCOPE)
    assert desk.recall("알레르기 있나요", scope=SCOPE) == ["땅콩 알레르기도 있어요"]
