"""A correction is checked like any write, and a decision sticks."""

import pytest

YES, NO = "Wants text reminders", "Does not want text reminders"


def decide(api, decision, status=None, **fields):
    return api.post(f"review/{api.all('review')[0]['id']}", {"decision": decision, **fields}, status)


def test_old_words_conflict_with_a_fact_that_absorbed_them_and_was_then_replaced(api):
    kept, _other = api.write_all(["Is allergic to peanuts", "Has a peanut allergy"])
    decide(api, "keep_first")
    api.replace(kept, "Does not have a peanut allergy")
    assert api.write("Has a peanut allergy")["outcome"] == "created"
    assert api.reviews() == [("conflict", "Does not have a peanut allergy", "Has a peanut allergy")]


@pytest.mark.parametrize(("content", "reason"), [(NO, "conflict"), (YES, "duplicate")])
def test_a_replacement_is_compared_with_its_scope(api, content, reason):
    api.write(YES)
    replaced = api.replace(api.write("Keeps bees"), content)
    assert api.reviews() == [(reason, YES, content)]
    api.undo(replaced)
    assert api.reviews() == []


@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_restored_fact_is_compared_with_its_scope_and_stays_live(api, in_bulk):
    api.configure(supersede_on_conflict=True)
    old, _new = api.write_all([YES, NO])
    api.post(*(("restore", {"state": "superseded"}) if in_bulk else (f"facts/{old['id']}/restore",)))
    assert (api.reviews(), api.contents()) == ([("conflict", NO, YES)], [YES, NO])


def test_correcting_one_side_takes_the_pair_out_of_review(api):
    api.replace(api.write_all([YES, NO])[1], "Keeps bees")
    assert api.reviews() == []


def test_a_decision_on_words_that_have_changed_is_refused_with_the_new_words(api):
    _first, second = api.write_all(["Daejeon", "Ulsan"], key="city")
    (shown,) = api.all("review")
    api.replace(second, "Busan")
    assert "Busan" in decide(api, "keep_second", 409, versions=shown["versions"])["detail"]


def test_the_loser_of_a_conflict_is_held_when_it_is_written_again(api, console):
    winner, _loser = api.write_all([YES, NO])
    decide(api, "keep_first")
    assert (api.write(NO)["state"], api.contents()) == ("held", [YES])
    panel = console.get("/spaces/support/facts", {"fact": winner["id"]}).text
    assert ("<dt>Replaced</dt>" in panel, "Stands for" in panel) == (True, False)


def test_a_replacement_keeps_a_title_and_exact_text_finds_it(api):
    assert (
        api.replace(api.write("Nine to five", summary="Opening hours"), "Ten to six")["summary"]
        == "Opening hours"
    )
    assert api.replace(api.write("Keeps bees"), "Keeps goats")["summary"] == "Keeps goats"
    assert api.contents(contains="opening") == ["Ten to six"]


def import_for(api, *customers):
    rows = [
        {"line": 1, "fact": {"content": f"Keeps {each}", "scope": {"customer": each}}} for each in customers
    ]
    return api.post("import", {"rows": rows})


def test_undoing_an_import_takes_its_customers_too(api):
    undone = api.undo(import_for(api, "bees", "goats"))
    assert api.all("/customers") == []
    api.undo(undone)
    assert len(api.all("/customers")) == 2


def test_the_rest_of_an_import_can_be_undone_after_one_fact_was_repeated(api, agent, console):
    imported = import_for(api, "bees", "goats")
    agent.write("Keeps bees", scope={"customer": "bees"})
    assert "“Keeps bees”" in api.undo(imported, 409)["detail"]
    offer = console.post(f"/events/{imported['event']}/undo", follow=True)
    assert "Keeps bees" in offer.text
    console.post(offer.redirect_chain[0][0])
    (kept,) = api.all("facts")
    assert (kept["content"], len(api.all(f"facts/{kept['id']}/history"))) == ("Keeps bees", 2)
    assert [each["id"] for each in api.all("/customers")] == ["bees"]


def test_the_rest_of_a_consolidation_can_be_undone(api):
    texts = [f"Her son is allergic to {food}" for food in ("sesame", "cashews")]
    for customer in ("a", "b"):
        api.write_all(texts, scope={"customer": customer})
    merged = api.consolidate()
    api.write(texts[0], scope={"customer": "a"})
    api.post(f"/events/{merged['event']}/undo", {"rest": True})
    assert [api.contents(scope={"customer": each}) for each in "ab"] == [["\n".join(texts)], texts]


def test_all_that_match_means_what_was_counted(api, console):
    newest = api.write_all(["junk one", "junk two"])[-1]["id"]
    api.write("junk that came later")
    everything = {"action": "exclude", "everything": "on", "up_to": newest}
    assert console.post("/spaces/support/facts/bulk?q=junk", everything).status_code == 422
    console.post("/spaces/support/facts/bulk?q=junk&match=text", everything | {"count": 1})
    assert len(api.contents()) == 3
    console.post("/spaces/support/facts/bulk?q=junk&match=text", everything | {"count": 2})
    assert api.contents() == ["junk that came later"]


def test_a_fact_added_in_the_console_is_shared_only_on_purpose(api, console):
    fact = {"content": "Keeps bees", "kind": "fact", "importance": 0.5}
    assert "Say whom it is about" in console.post("/spaces/support/facts/new", fact).text
    console.post("/spaces/support/facts/new", fact | {"scope": "customer=c-1"})
    assert api.contents(scope={"customer": "c-1"}) == ["Keeps bees"]


def test_the_korean_console_refuses_in_korean(api, console):
    fact = api.write("Keeps bees")
    korean = {"HX-Request": "true", "Accept-Language": "ko"}
    refusal = console.post(
        f"/spaces/support/facts/{fact['id']}/replace", {"content": "가" * 100_001}, headers=korean
    )
    assert not any(letter.isascii() and letter.isalpha() for letter in refusal.json()["detail"])
