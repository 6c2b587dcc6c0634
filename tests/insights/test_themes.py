import pytest

from insights.actions import themes
from insights.models import Theme
from memory_admin.server import worker
from tests.client import tables_holding, work
from tests.customers.conftest import hire
from tests.insights.conftest import GOODBYES, refresh, write_each

NOT_GOODBYES = [
    "Thanks, that's all, but call me tomorrow",
    "Thanks, that's all. I am allergic to peanuts",
    "Thanks for the refund",
    "That's not all",
    "Thanks, that's all. " * 150 + "The gate code has changed, and the dog bites. " * 40,
]


def test_themes_come_largest_first_with_their_use(api, agent):
    write_each(api, GOODBYES * 2 + ["택배는 문 앞에 놓아 주세요"] * 4 + ["Keeps bees", "Drives a van"])
    agent.recall("택배", scope={"customer": "c-6"})
    refresh(api)
    found = [(each["size"], each["used_share"], each["is_estimate"]) for each in api.get("themes")["items"]]
    assert found == [(6, 0, False), (4, 0.25, False)]


def test_excluding_a_theme_reaches_beyond_the_sample_spares_look_alikes_and_is_undone(api, monkeypatch):
    monkeypatch.setattr(themes, "SAMPLE", 15)
    monkeypatch.setattr(themes, "KEPT_OF_AN_ESTIMATE", 6)
    write_each(api, GOODBYES * 10 + NOT_GOODBYES)
    refresh(api)
    (outline,) = api.get("themes")["items"]
    theme = api.get(f"themes/{outline['id']}")
    assert (outline["is_estimate"], theme["count"], theme["scopes"]) == (True, 30, 30)
    assert 23 <= outline["size"] <= 35
    excluded = api.post(f"themes/{theme['id']}/exclude", {"count": 30, "version": theme["version"]})
    assert (excluded["count"], api.get("themes")["items"]) == (30, [])
    assert [text.strip() for text in api.contents()] == [text.strip() for text in NOT_GOODBYES]
    api.undo(excluded)
    assert api.get("themes")["items"] == [outline]


def test_only_what_was_counted_is_excluded(api, goodbyes):
    theme = api.get(goodbyes)
    seen = {"count": theme["count"], "version": theme["version"]}
    write_each(api, GOODBYES[:1], "late")
    change = api.exclude(theme["typical"][0])
    assert "now 11" in api.post(f"{goodbyes}/exclude", seen, status=409)["detail"]
    api.undo(change)
    assert api.post(f"{goodbyes}/exclude", seen)["count"] == 12
    assert api.contents() == GOODBYES[:1]


def test_erasure_leaves_no_text_and_soon_no_centre(api, console, later):
    api.write_all(
        [f"Grows quillwort in the {place}" for place in ("pond", "ponds", "big pond")],
        scope={"customer": "c-1"},
    )
    write_each(api, ["Grows quillwort in the pond"] * 2, "d")
    refresh(api)
    assert "quillwort" in console.get("/spaces/support/insights").text
    for customer in ("c-1", "d-0", "d-1"):
        api.post(f"/customers/{customer}/erase")
    assert tables_holding("quillwort") == set()
    assert "quillwort" not in console.get("/spaces/support/insights").text
    later(minutes=1)
    worker.upkeep()
    work()
    assert not Theme.objects.exists()


def test_an_excluded_theme_can_still_be_added_to_never_remember(api, goodbyes):
    hire(api, "desk", never_remember=["I earn a lot"])
    api.post(f"{goodbyes}/exclude")
    for _twice in range(2):
        api.post(f"{goodbyes}/never-remember", {"agent": "desk"})
    assert api.get("/agents/desk")["never_remember"] == ["I earn a lot", *sorted(GOODBYES)]


@pytest.mark.parametrize(
    "texts",
    [[f"Please call Maren Okafor {when}" for when in ("soon", "today", "back", "again")], ["Has asthma"] * 4],
    ids=["said by one customer each", "sensitive"],
)
def test_personal_words_are_never_copied_to_an_agent(api, texts):
    hire(api, "desk")
    write_each(api, texts)
    refresh(api)
    path = f"themes/{api.get('themes')['items'][0]['id']}/never-remember"
    api.post(path, {"agent": "desk"}, status=422)
    assert api.post(path, {"agent": "desk", "examples": ["Call me"]})["never_remember"] == ["Call me"]


def test_a_theme_from_before_an_update_says_that_it_is_gone(api, console, goodbyes):
    refresh(api)
    assert "found again" in api.post(f"{goodbyes}/exclude", status=404)["detail"]
    assert "found again" in console.get(f"/spaces/support/insights?theme={goodbyes.split('/')[1]}").text
