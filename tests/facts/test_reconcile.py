"""What becomes of a write that restates, contradicts or resembles a fact in its scope."""

import pytest

from tests.client import work

PARAPHRASES = ["Would rather get an e-mail than a phone call", "Prefers e-mail to phone calls"]


@pytest.fixture
def superseding(api):
    api.configure(supersede_on_conflict=True)
    return api


@pytest.fixture(params=["one by one", "in one batch"])
def write_in_order(request, api):
    if request.param == "in one batch":
        return api.write_all
    return lambda contents, **fields: [api.write(content, **fields) for content in contents]


@pytest.mark.usefixtures("superseding")
@pytest.mark.parametrize(
    "pair",
    [
        ["Order 4412 was refunded", "Order 4413 was refunded"],
        ["I am allergic to peanuts", "My son is allergic to peanuts"],
        ["Alice owes Bob $50", "Bob owes Alice $50"],
        ["Works at Hanbit Foods", "Runs the Hanbit book club"],
    ],
)
def test_different_facts_both_stay_with_no_conflict(api, write_in_order, pair):
    write_in_order(pair)
    assert (api.contents(), api.reviews()) == (pair, [])


def test_a_reworded_restatement_folds_and_can_be_split_out_for_good(api, write_in_order):
    first, again = write_in_order(["Prefers contact by e-mail", "prefers contact by email."])
    assert (again["id"], again["outcome"]) == (first["id"], "folded")
    fold = api.all(f"facts/{first['id']}/history")[0]
    split = api.post(f"facts/{first['id']}/history/{fold['id']}/split")
    api.consolidate()
    assert [fact["times_written"] for fact in api.all("facts")] == [1, 1]
    assert len(api.recall("e-mail")) == 2
    api.undo(split)
    assert [fact["times_written"] for fact in api.all("facts")] == [2]


def test_below_the_threshold_a_restatement_goes_to_review_and_the_preview_shows_it(api):
    pair = ["Prefers contact by e-mail", "prefers contact by email."]
    api.configure(dedupe_threshold=1)
    api.write_all(pair)
    assert api.reviews() == [("duplicate", *pair)]
    (previewed,) = api.post("preview", {"settings": {"dedupe_threshold": 0.9}})["would_fold"]
    assert previewed["contents"] == pair


def test_a_negation_is_never_folded_and_waits_in_review(api, write_in_order):
    pair = ["문자 알림을 원해요", "문자 알림을 원하지 않아요"]
    write_in_order(pair)
    assert (api.contents(), api.reviews()) == (pair, [("conflict", *pair)])


@pytest.mark.usefixtures("superseding")
@pytest.mark.parametrize(
    "pair", [["문자 알림을 원해요", "문자 알림을 원하지 않아요"], ["Lives in Daejeon", "Lives in Ulsan"]]
)
def test_the_newer_fact_supersedes_and_the_older_can_be_restored(api, write_in_order, pair):
    older, newer = write_in_order(pair)
    assert (newer["outcome"], api.recall(pair[0]), api.reviews()) == ("superseded", pair[1:], [])
    assert (api.fact(older)["state"], api.fact(older)["successor"]) == ("superseded", newer["id"])
    api.post(f"facts/{older['id']}/restore")
    assert api.contents() == pair


def test_undoing_a_supersession_gives_the_older_fact_back(superseding):
    superseding.write("Lives in Daejeon")
    superseding.undo(superseding.write("Lives in Ulsan"))
    assert superseding.contents(state="all") == superseding.contents() == ["Lives in Daejeon"]


def test_newer_means_observed_later(superseding):
    superseding.write("Lives in Ulsan", observed_at="2026-03-01T00:00Z")
    late = superseding.write("Lives in Daejeon", observed_at="2025-03-01T00:00Z")
    assert (late["state"], superseding.contents()) == ("superseded", ["Lives in Ulsan"])


@pytest.mark.usefixtures("superseding")
def test_moving_back_makes_the_first_city_live_again(api, write_in_order):
    write_in_order(["Lives in Daejeon", "Lives in Ulsan", "Lives in Daejeon"])
    assert api.contents() == ["Lives in Daejeon"]


@pytest.mark.usefixtures("superseding")
def test_one_key_holds_one_fact_whatever_the_words(api, write_in_order):
    write_in_order(["Blue", "연두색을 제일 좋아함"], key="colour")
    api.write("Red", key="colour", scope={"customer": "c-2"})
    assert api.contents() == ["연두색을 제일 좋아함", "Red"]


def test_a_reworded_excluded_fact_stays_out_and_a_later_run_shows_in_review_once(api):
    api.exclude(api.write("Is a VIP customer", run="call-1"))
    assert api.write("is a VIP customer.", run="call-1")["outcome"] == "suppressed"
    assert api.reviews() == []
    for run in ("call-2", "call-3"):
        assert api.write("Is a VIP customer", run=run)["outcome"] == "suppressed"
    (item,) = api.all("review")
    api.post(f"review/{item['id']}", {"decision": "keep_second"})
    assert (item["reason"], api.contents()) == ("restated", ["Is a VIP customer"])


@pytest.mark.parametrize(
    ("decision", "live"),
    [("keep_first", ["Daejeon"]), ("keep_second", ["Ulsan"]), ("keep_both", ["Daejeon", "Ulsan"])],
)
def test_a_decision_holds_and_can_be_undone(api, decision, live):
    api.write_all(["Daejeon", "Ulsan"], key="city")
    (item,) = api.all("review")
    decided = api.post(f"review/{item['id']}", {"decision": decision})
    assert (api.contents(), api.reviews()) == (live, [])
    api.post(f"review/{item['id']}", {"decision": decision}, status=409)
    api.undo(decided)
    assert api.reviews() == [("conflict", "Daejeon", "Ulsan")]


def test_a_decided_pair_never_returns(api):
    api.write_all(["Daejeon", "Ulsan"], key="city")
    api.post(f"review/{api.all('review')[0]['id']}", {"decision": "keep_both"})
    api.configure(supersede_on_conflict=True)
    api.write_all(["Daejeon", "Ulsan"], key="city")
    assert (api.contents(), api.reviews()) == (["Daejeon", "Ulsan"], [])


def test_a_duplicate_settled_in_review_keeps_catching_its_own_wording(api):
    api.write_all(PARAPHRASES)
    api.post(f"review/{api.all('review')[0]['id']}", {"decision": "keep_second"})
    assert api.write(PARAPHRASES[0])["outcome"] == "folded"
    assert [(fact["content"], fact["times_written"]) for fact in api.all("facts")] == [(PARAPHRASES[1], 3)]


@pytest.mark.parametrize(
    ("relation", "live", "queued"), [("same", 1, 0), ("distinct", 2, 0), ("conflict", 2, 1), ("unsure", 2, 1)]
)
def test_a_language_model_judges_unsure_pairs_in_the_background(api, language_model, relation, live, queued):
    api.configure(dedupe_threshold=0.8)
    language_model.replies = [{"relation": relation}]
    api.write_all(PARAPHRASES)
    assert (len(api.reviews()), language_model.requests) == (1, [])
    work()
    assert (len(api.contents()), len(api.reviews())) == (live, queued)


def test_a_language_model_never_folds_below_the_threshold(api, language_model):
    api.configure(dedupe_threshold=1)
    language_model.replies = [{"relation": "same"}]
    api.write_all(PARAPHRASES)
    work()
    assert [item["opinion"] for item in api.all("review")] == ["same"]
