import pytest

from tests.client import Api, work

SCOPE = {"customer": "c-1", "agent": "helper"}
CALL = {"id": "call", "customer": "c-1", "channel": "phone"}
SETTINGS = {
    "briefing_characters": 2000,
    "summary_days": 90,
    "idle_minutes": 30,
    "remember_description": "Remember.",
}


def attach(api, **options):
    api.call("PATCH", "/agents/helper", {"spaces": [{"space": "support", **options}]})


def attached(api):
    return api.get("/agents/helper")["spaces"]


def test_deleting_a_preset_says_who_uses_it(api, agent, console):
    api.call("PUT", "/presets/short", {"top_k": 1})
    attach(api, preset="short")
    assert api.get("/presets")["items"][-1]["used_by"] == ["helper"]
    outsider = Api(api.post("/keys", {"name": "other", "role": "operator"})["key"])
    assert outsider.get("/presets")["items"][-1]["used_by"] == []
    deleted = api.call("DELETE", "/presets/short")
    assert (deleted["used_by"], attached(api)[0]["preset"]) == (["helper"], None)
    api.undo(deleted)
    assert attached(api)[0]["preset"] == "short"
    assert "will rank by the default: helper" in console.get("/presets").text
    assert "now rank by the default: helper" in console.post("/presets/short/delete", follow=True).text


@pytest.mark.parametrize(
    ("option", "value"),
    [("auto_remember", True), ("approve_first", True), ("shared_writes", True), ("preset", "recent")],
)
def test_any_choice_in_a_row_attaches_its_space_and_unticking_it_detaches(api, console, space, option, value):
    api.post("/spaces", {"slug": "untouched"})
    api.post("/agents", {"slug": "helper"})
    form = SETTINGS | {f"{space.pk}-{option}": value}
    console.post("/agents/helper/settings", form)
    assert [(each["space"], each[option]) for each in attached(api)] == [("support", value)]
    console.post("/agents/helper/settings", form)
    assert attached(api) == []


def test_a_deleted_agent_loses_its_keys_and_no_memory(api, agent, console):
    attach(api, auto_remember=True)
    api.post("/agents", {"slug": "desk", "transfers_to": ["helper"]})
    agent.write("Likes tea", scope=SCOPE)
    agent.post("/conversations", CALL)
    agent.post(
        "/conversations/call/end", {"messages": [{"role": "customer", "text": "I am allergic to nuts."}]}
    )
    assert "waiting for extraction" in api.call("DELETE", "/agents/helper", status=409)["detail"]
    assert agent.send("GET", "/spaces").status_code == 200
    work()
    facts = api.contents()
    assert console.post("/agents/helper/delete").url == "/agents"

    api.call("DELETE", "/agents/helper", status=404)
    assert [(each["slug"], each["transfers_to"]) for each in api.all("/agents")] == [("desk", [])]
    assert 'value="helper"' not in console.get("/keys/new").text + console.get("/try").text
    api.post("/conversations", CALL | {"id": "next", "agent": "desk"})
    api.post("/conversations/next/transfer", {"agent": "helper"}, status=404)
    assert (api.contents(), api.get("/runs/call")["agent"]) == (facts, "helper")
    assert [console.get(path).status_code for path in ("/runs/call", "/customers/c-1", "/log")] == [200] * 3

    assert api.post("/agents", {"slug": "helper"})["spaces"] == []
    attach(api, auto_remember=True)
    assert (
        "Likes tea" in api.post("/conversations", CALL | {"id": "new", "agent": "helper"})["briefing"]["text"]
    )
    assert agent.send("GET", "/spaces").status_code == 401
