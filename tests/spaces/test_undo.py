from spaces.actions.keys import create_key
from tests.client import Api


def test_undoing_a_write_takes_the_fact_back_without_suppressing_it(api):
    fact = api.write("Likes tea")
    api.undo(fact)
    assert api.contents(state="all") == api.recall("tea") == []
    assert api.write("Likes tea")["outcome"] == "created"


def test_undoing_a_fold_gives_the_earlier_fact_back(api):
    first = api.write("Likes tea", importance=0.2, ttl_seconds=60)
    before = api.fact(first)
    api.undo(api.write("Likes tea", importance=0.9))
    assert api.fact(first) == before


def test_undoing_a_replacement_makes_the_old_text_searchable_again(api):
    api.undo(api.replace(api.write("Drives a van"), "Keeps bees"))
    (hit,) = api.post("recall", {"query": "van"})["items"]
    assert (hit["content"], hit["parts"]["keywords"] > 0) == ("Drives a van", True)


def test_undoing_an_expiry_restores_each_ttl(api):
    facts = [api.write("Holds a coupon", ttl_seconds=600), api.write("Likes tea")]
    api.undo(api.post("expire", {"kind": "fact"}))
    assert [fact["expires_at"] for fact in api.all("facts")] == [fact["expires_at"] for fact in facts]


def test_undo_names_the_later_event_rather_than_clobber_it(api):
    fact = api.write("Drives a van")
    first, second = api.replace(fact, "Drives a bus"), api.replace(fact, "Drives a tram")
    assert f"#{second['event']}" in api.undo(first, status=409)["detail"]
    for change in (second, first, fact):
        api.undo(change)
    assert api.contents(state="all") == []


def test_undo_refuses_even_if_a_later_event_set_the_same_value(api):
    fact = api.write("Likes tea")
    first = api.exclude(fact)
    api.post(f"facts/{fact['id']}/restore")
    api.exclude(fact)
    api.undo(first, status=409)


def test_an_event_is_undone_once_and_an_undo_can_be_undone(api):
    excluded = api.exclude(api.write("Likes tea"))
    undone = api.undo(excluded)
    assert "already" in api.undo(excluded, status=409)["detail"]
    api.undo(undone)
    assert api.contents(state="excluded") == ["Likes tea"]
    api.undo(excluded)
    assert api.contents() == ["Likes tea"]


def test_a_recall_does_not_stand_in_the_way_of_undo(api, agent):
    fact = agent.write("Likes tea", scope={"customer": "c-1"})
    agent.recall("tea", scope={"customer": "c-1"})
    api.undo(fact)
    assert api.contents() == []


def test_only_an_admin_undoes_settings_and_each_setting_on_its_own(api, space):
    first = api.configure(decay_days=None)
    api.configure(dedupe_threshold=0.8)
    Api(create_key(None, "operator", "operator", [space])[1]).undo(first, status=403)
    api.undo(first)
    assert (api.get("")["decay_days"], api.get("")["dedupe_threshold"]) == (90, 0.8)


def test_the_log_says_who_did_what_with_the_before_and_after(api):
    excluded = api.exclude(api.write("Likes tea", scope={"customer": "c-1"}))
    (event,) = api.all("events", verb="exclude", scope={"customer": "c-1"})
    assert (event["id"], event["actor"], event["detail"]["about"]) == (
        excluded["event"],
        "tests",
        "Likes tea",
    )
    (change,) = api.get(f"/events/{event['id']}")["changes"]
    assert (change["before"], change["after"]) == ({"status": "live"}, {"status": "excluded"})
