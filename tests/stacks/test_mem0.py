"""mem0's own client, unmodified, against a live server."""

import importlib
from datetime import UTC, datetime

import pytest

from spaces.actions.keys import create_key


@pytest.fixture
def connect(live_server, transactional_db, monkeypatch, tmp_path):
    monkeypatch.setenv("MEM0_TELEMETRY", "False")
    monkeypatch.setenv("MEM0_DIR", str(tmp_path))
    client = importlib.import_module("mem0").MemoryClient  # It reads those variables as it is imported.
    return lambda key: client(api_key=key, host=f"{live_server.url}/compat/mem0/support")


@pytest.fixture
def mem0(connect, agent):
    return connect(agent.key)


def texts(answer):
    return [each["memory"] for each in answer["results"]]


def add(mem0, text, **options):
    return mem0.add(text, infer=False, **options)["results"][0]


def test_ping_gives_ids_and_no_address(mem0):
    assert (mem0.org_id, mem0.project_id, mem0.user_email) == ("memory-admin", "support", None)


def test_the_identity_may_be_at_the_top_or_in_filters(mem0, api):
    add(mem0, "Likes tea", user_id="u", agent_id="a")
    add(mem0, "Likes tea", filters={"user_id": "u", "agent_id": "a"})
    (fact,) = api.all("/customers/u/memories")
    assert (fact["scope"], fact["times_written"]) == ({"customer": "u", "agent": "a"}, 2)
    assert texts(mem0.search("tea", filters={"user_id": "u"})) == ["Likes tea"]
    assert texts(mem0.search("tea", filters={"AND": [{"user_id": "u"}, {"agent_id": "b"}]})) == []


def test_inference_keeps_what_lasts_and_masks(mem0):
    said = [
        ("user", "Hi! I'm allergic to peanuts."),
        ("assistant", "Our nuts are the best!"),
        ("user", "My card is 4111 1111 1111 1111"),
    ]
    added = mem0.add(
        [{"role": role, "content": text} for role, text in said], user_id="u", metadata={"app": "chat"}
    )
    assert "allergic to peanuts" in texts(added)[0]
    assert not any(word in str(mem0.get_all(filters={"user_id": "u"})) for word in ("4111 1", "best"))


@pytest.mark.parametrize(
    ("text", "is_kept"), [("Likes pizza", True), ("Has a dog", True), ("Hello, thanks!", False)]
)
def test_a_lone_statement_is_a_memory(mem0, text, is_kept):
    assert texts(mem0.add(text, user_id="u")) == [text] * is_kept


def test_a_memory_is_read_updated_and_deleted_by_id_and_can_be_added_again(mem0):
    memory = add(mem0, "Likes tea", user_id="u", metadata={"n": 1})["id"]
    mem0.update(memory, text="Likes coffee")
    assert {"memory": "Likes coffee", "user_id": "u", "metadata": {"n": 1}}.items() <= mem0.get(
        memory
    ).items()
    mem0.delete(memory)
    steps = [(step["event"], step["new_memory"]) for step in mem0.history(memory)]
    assert steps == [("ADD", "Likes tea"), ("UPDATE", "Likes coffee"), ("DELETE", None)]
    with pytest.raises(Exception, match="not found"):
        mem0.get(memory)
    assert add(mem0, "Likes coffee", user_id="u")["event"] == "ADD"


def test_an_agents_key_never_reads_or_deletes_across_users(mem0, connect, space, api):
    theirs = add(mem0, "Likes tea", user_id="u", agent_id="a")["id"]
    assert (
        texts(mem0.search("tea", filters={"agent_id": "a"}))
        == texts(mem0.get_all(filters={"agent_id": "a"}))
        == []
    )
    pinned = connect(create_key(None, "kiosk", "agent", [space], pinned={"customer": "v"})[1])
    for call in (
        lambda: mem0.search("tea"),
        lambda: mem0.search("tea", filters={"user_id": "*"}),
        lambda: mem0.delete_all(user_id=None),
        lambda: mem0.delete_all(agent_id="a"),
        lambda: pinned.get(theirs),
        lambda: pinned.delete(theirs),
        lambda: pinned.delete_all(user_id="u"),
    ):
        with pytest.raises(Exception, match=r"user_id|wildcard|not found|pinned"):
            call()
    assert (api.contents(), pinned.users()["results"]) == (["Likes tea"], [])


def test_delete_all_honours_its_filters(mem0, connect, api):
    add(mem0, "Likes tea", user_id="u", run_id="r1")
    add(mem0, "Keeps bees", user_id="u", metadata={"hobby": True})
    add(mem0, "Drives a van", user_id="u", agent_id="a")
    add(mem0, "Plays chess", user_id="v")
    mem0.delete_all(user_id="u", run_id="r1")
    mem0.delete_all(filters={"AND": [{"user_id": "u"}, {"metadata": {"hobby": True}}]})
    assert api.contents() == ["Drives a van", "Plays chess"]
    mem0.delete_users(user_id="u")
    staff = connect(api.key)
    assert [user["name"] for user in staff.users()["results"]] == ["v"]
    staff.delete_users()
    assert api.contents() == []


def test_get_all_pages(mem0, api):
    api.write_all(["Likes tea", "Keeps bees", "Plays chess"], scope={"customer": "u"})
    last = mem0.get_all(filters={"user_id": "u"}, page=2, page_size=2)
    assert (texts(last), last["count"], last["next"]) == (["Plays chess"], 3, None)


def test_messages_are_taken_as_openai_has_them(mem0):
    image = {"type": "image_url", "image_url": {"url": "data:,"}}
    call = {"id": "1", "type": "function", "function": {"name": "look_up", "arguments": "{}"}}
    messages = [
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "I'm allergic to peanuts."}, image]},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "user", "content": image},
    ]
    for infer in (True, False):
        assert texts(mem0.add(messages, user_id="u", infer=infer)) == ["I'm allergic to peanuts."]
        assert texts(mem0.add(messages[2:], user_id="u", infer=infer)) == []


@pytest.mark.parametrize(
    "text",
    [
        "I moved to Busan yesterday.",
        "Went hiking yesterday",
        "My parcel broke yesterday",
        "어제 부산으로 이사했어요",
    ],
)
def test_yesterday_is_dated_from_the_timestamp(mem0, text):
    noon = datetime(2024, 3, 10, 12, tzinfo=UTC)
    assert "2024-03-09" in texts(mem0.add(text, user_id="u", timestamp=int(noon.timestamp())))[0]


def test_get_all_takes_dates_categories_and_fields(mem0, api):
    for day, kind in ((1, "preference"), (2, "event"), (3, "preference")):
        api.write(f"Note {day}", scope={"customer": "u"}, kind=kind, observed_at=f"2024-03-0{day}T12:00")
    user = {"user_id": "u"}
    assert texts(mem0.get_all(filters=user, start_date="2024-03-02", end_date="2024-03-02")) == ["Note 2"]
    assert texts(mem0.get_all(filters=user | {"created_at": {"lte": "2024-03-01"}})) == ["Note 1"]
    (found,) = mem0.get_all(filters=user, categories=["event"], fields=["memory"])["results"]
    assert (set(found), found["memory"]) == ({"id", "memory"}, "Note 2")


def test_a_batch_with_an_unknown_id_changes_nothing(mem0, api):
    known = add(mem0, "Likes tea", user_id="u")["id"]
    with pytest.raises(Exception, match="not found"):
        mem0.batch_update([{"memory_id": each, "text": "Likes coffee"} for each in (known, "x")])
    with pytest.raises(Exception, match="not found"):
        mem0.batch_delete([{"memory_id": each} for each in (known, "x")])
    mem0.feedback(known, "negative")
    assert api.contents(view="reported") == ["Likes tea"]


def test_what_is_not_supported_is_refused_by_name(mem0):
    for name, call in {
        "OR": lambda: mem0.delete_all(filters={"OR": [{"user_id": "u"}]}),
        "several users": lambda: mem0.search("tea", filters={"OR": [{"user_id": "u"}, {"user_id": "v"}]}),
        "NOT": lambda: mem0.search("tea", filters={"NOT": [{"user_id": "u"}]}),
        "categories": lambda: mem0.delete_all(filters={"user_id": "u", "categories": ["x"]}),
        "custom_instructions": lambda: mem0.add("Likes tea", user_id="u", custom_instructions="x"),
        "summary": mem0.get_summary,
    }.items():
        with pytest.raises(Exception, match=f"does not support.*{name}"):
            call()
