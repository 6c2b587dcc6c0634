import pytest

from runs.actions import extracting
from spaces.actions.keys import create_key
from spaces.models import Key
from tests.client import Api, tables_holding, work
from tests.conftest import log_in

SCOPE = {"customer": "c-1"}


def switch(api, enabled, customer="c-1", status=None):
    return api.call("PATCH", f"/customers/{customer}", {"memory_enabled": enabled}, status)


def is_on(api, customer="c-1"):
    return api.get(f"/customers/{customer}")["memory_enabled"]


@pytest.fixture(autouse=True)
def known(api, desk):
    api.write("Allergic to peanuts", scope=SCOPE | {"agent": "desk"})


def test_agents_get_only_what_is_shared_until_it_is_undone(api, desk):
    api.write("Peanuts are in the satay sauce")
    pinned = Api(create_key(None, "pinned", "agent", agent="desk")[1])
    Key.objects.filter(name="pinned").update(pinned=SCOPE)
    earlier = desk.start()
    change = switch(desk, False)

    assert desk.briefing() == desk.briefing(id=earlier["id"]) == ""
    assert desk.post(f"/conversations/{earlier['id']}/transfer", {"agent": "desk"})["briefing"]["text"] == ""
    for key in (desk, pinned):
        asked = {"query": "peanuts in Zanzibar"}
        for text in (
            key.post("/agents/desk/context", asked | {"scope": SCOPE})["text"],
            key.post("/agents/desk/tools/recall", {"arguments": asked, "scope": SCOPE})["text"],
        ):
            assert "satay" in text
            assert "Allergic" not in text
    assert tables_holding("Zanzibar") == set()
    assert desk.memories() == ["Allergic to peanuts"]
    api.undo(change)
    assert "Allergic" in desk.briefing()


def test_nothing_is_kept_from_any_source(api, desk, console):
    queued = desk.start()
    desk.end(queued, "I live in Zanzibar")
    switch(api, False)
    desk.end(later := desk.start(), "I work at Quuxcorp")
    assert tables_holding("Quuxcorp") == set()
    tool = {"arguments": {"content": "Lives in Zanzibar"}, "scope": SCOPE}
    assert desk.post("/agents/desk/tools/remember", tool)["outcome"] == "dropped"
    added = {"messages": [{"role": "user", "content": "I live in Zanzibar"}], "user_id": "c-1"}
    answer = desk.client.post(
        "/compat/mem0/support/v3/memories/add/",
        added,
        "application/json",
        headers={"Authorization": f"Token {desk.key}"},
    )
    assert answer.json() == {"results": []}
    work()

    assert tables_holding("Zanzibar") == set()
    assert api.get(f"/conversations/{queued['id']}")["trace"]["skipped"] == "opted_out"
    assert "No transcript was kept" in console.get(f"/runs/{later['id']}").text


def test_opting_out_while_a_call_is_being_read_keeps_nothing(api, desk, monkeypatch):
    read = extracting.read
    monkeypatch.setattr(extracting, "read", lambda *given: switch(api, False) and read(*given))
    desk.talk("I live in Zanzibar")
    assert tables_holding("Zanzibar") == set()


def test_appended_turns_are_not_kept(api, desk):
    call = desk.start()
    for text in ("I live in Zanzibar", "Zanzibar is my home"):
        desk.post(f"/conversations/{call['id']}/messages", {"messages": [{"role": "customer", "text": text}]})
        switch(api, False)
    assert tables_holding("Zanzibar") == set()
    switch(api, True)
    desk.finish(desk.end(call, "I live in Zanzibar"))
    assert tables_holding("Zanzibar") == set()


def test_staff_turn_it_on_and_an_agent_never_does(api, desk, client, support):
    change = switch(desk, False)
    desk.call("PATCH", "/customers/c-1", {"memory_enabled": True, "name": "Eve"}, 403)
    desk.undo(change, status=403)
    assert [(each["name"], each["memory_enabled"]) for each in api.all("/customers")] == [("", False)]
    log_in(client, support).post("/customers/c-1/memory", {"memory": "on"})
    assert is_on(api)


def test_a_merged_customer_is_off_if_any_id_is(api, desk):
    desk.start("c-2")
    switch(api, False, "c-2")
    merge = api.post("/customers/c-1/merge", {"customers": ["c-2"]})
    assert (is_on(api), desk.briefing()) == (False, "")
    on = switch(api, True)
    assert is_on(api, "c-2")
    api.undo(on)
    api.undo(merge)
    assert (is_on(api), is_on(api, "c-2")) == (True, False)


def test_a_request_to_be_forgotten_offers_it(desk, console):
    desk.talk("Please forget everything about me.")
    assert "/customers/c-1/memory" in console.get("/spaces/support/review").text
    console.post("/customers/c-1/memory", {"memory": "off"})
    assert "Memory is off" in console.get("/spaces/support/review").text


def test_erasure_reaches_it(api, desk):
    desk.start("zanzibar-7")
    switch(api, False, "zanzibar-7")
    assert "spaces_optout" in tables_holding("zanzibar-7")
    api.post("/customers/zanzibar-7/erase")
    assert tables_holding("zanzibar-7") == set()


@pytest.mark.parametrize("how", ["ended", "appended", "queued"])
def test_a_request_to_be_forgotten_is_heeded_once(api, desk, how):
    call, turns = desk.start(), ["I live in Zanzibar", "Please forget everything about me."]
    if how != "queued":
        switch(api, False)
    if how == "appended":
        messages = [{"role": "customer", "text": text} for text in turns]
        desk.post(f"/conversations/{call['id']}/messages", {"messages": messages})
    desk.end(call, *turns)
    if how == "queued":
        switch(api, False)
    work()
    (request,) = api.all("review", reason="forget")
    assert (desk.memories(), tables_holding("Zanzibar")) == ([], set())
    api.post(f"review/{request['id']}/erase")
    assert tables_holding("peanuts") == set()
