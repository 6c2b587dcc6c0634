import pytest

from spaces.actions.keys import create_key
from tests.client import Api, tables_holding

AT = {"namespace": ["users", "ann"], "key": "drink"}


def put(api, value, status=None, **fields):
    return api.post("items/put", AT | {"value": value} | fields, status)


def get(api, **fields):
    item = api.post("items/get", AT | fields)["item"]
    return item and item["value"]


def keys(api, **fields):
    return [item["key"] for item in api.post("items/search", fields)["items"]]


def test_an_item_is_named_by_its_key_alone(agent, api):
    put(agent, {"text": "Likes tea"})
    put(agent, {"text": "Likes tea"}, key="copy")
    agent.post("items/delete", AT)
    assert get(agent) is None
    again = put(agent, {"text": "Likes tea"})
    put(agent, {"text": "Likes tea"})
    assert len(api.all(f"facts/{again['fact']}/history")) == 1
    api.consolidate()
    assert keys(agent) == ["drink", "copy"]
    assert api.reviews() == []


def test_changes_are_undone_but_never_to_two_items_under_one_key(api):
    first = put(api, {"n": 1}, ttl_seconds=50)
    api.undo(put(api, {"n": 2}))
    assert get(api) == {"n": 1}
    api.replace({"id": first["fact"]}, "Not JSON", status=422)
    deletion = api.post("items/delete", AT)
    put(api, {"n": 3}, ttl_seconds=60)
    api.undo(deletion, status=409)
    api.post(f"facts/{first['fact']}/restore", status=409)


def test_a_read_may_start_the_time_to_live_again(agent, later):
    put(agent, {"n": 1}, ttl_seconds=100)
    put(agent, {"n": 1}, ttl_seconds=100, key="unread")
    later(seconds=70)
    assert get(agent, refresh_ttl=True)
    assert get(agent, key="unread")
    later(seconds=70)
    assert keys(agent) == ["drink"]


def test_a_search_never_crosses_a_scope_or_reaches_other_facts(agent, api, space):
    pinned = Api(create_key(None, "one", "agent", [space], agent="helper", pinned={"customer": "c-1"})[1])
    put(pinned, {"text": "Likes tea"}, key="theirs")
    put(agent, {"text": "Likes tea"}, key="other", scope={"customer": "c-2"})
    api.write("Likes tea", scope={"ns1": "users"})
    assert keys(pinned, query="tea") == keys(agent, scope={"customer": "c-1"}) == ["theirs"]
    assert keys(agent, query="tea") == agent.post("items/namespaces", {})["items"] == []
    pinned.post("items/search", {"scope": {"customer": "c-2"}}, status=403)


def test_an_agents_items_are_masked_and_erasure_reaches_them(agent, api):
    put(agent, {"password": "hunter2-quokka", "pet": "Likes wombats"}, summary="hunter2-quokka")
    assert not tables_holding("quokka")
    assert keys(agent, prefix=AT["namespace"], query="wombats") == ["drink"]
    api.post("erase", {"scope": {"ns2": "ann"}})
    assert not tables_holding("wombats")


@pytest.mark.parametrize(
    "fields",
    [{"namespace": []}, {"key": "/" * 200}, {"scope": {"ns3": "x"}}, {"value": {"text": "x" * 100_000}}],
)
def test_what_cannot_be_stored_is_refused(api, fields):
    assert api.post("items/put", AT | {"value": {}} | fields, 422)["detail"]
