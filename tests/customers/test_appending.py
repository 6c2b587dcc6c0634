"""A chat arrives in parts."""

import pytest

from memory_admin.server import worker
from tests.client import tables_holding, work


def append(desk, started, *turns, status=None, **fields):
    turns = [("user", turn) if isinstance(turn, str) else turn for turn in turns]
    messages = [{"role": role, "content": text} for role, text in turns]
    return desk.post(f"/conversations/{started['id']}/messages", {"messages": messages, **fields}, status)


def transcript(desk, started):
    return [each["text"] for each in desk.get(f"/conversations/{started['id']}")["messages"]]


def test_openai_messages_are_taken_as_they_are(desk):
    started = desk.start()
    call = {"id": "1", "type": "function", "function": {"name": "look_up", "arguments": "{}"}}
    messages = [
        {"role": "system", "content": "I am allergic to prompts."},
        {
            "role": "user",
            "name": "Ana",
            "content": [{"type": "text", "text": "I keep bees."}, {"type": "image_url"}],
        },
        {"role": "assistant", "content": None, "refusal": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "ok"},
    ]
    assert desk.post(f"/conversations/{started['id']}/messages", {"messages": messages}) == {"received": 4}
    desk.finish(desk.post(f"/conversations/{started['id']}/end", {}))
    assert (transcript(desk, started), desk.memories()) == (["I keep bees.", "ok"], ["I keep bees."])
    desk.post(
        f"/conversations/{started['id']}/end", {"messages": [{"role": "user", "txt": "Hi"}]}, status=422
    )


def test_a_retry_with_a_position_adds_nothing(desk):
    started = desk.start()
    for turns, position in ((["One"], 0), (["One"], 0), (["One", "Two"], 0), (["Two", "Three"], 1)):
        append(desk, started, *turns, position=position)
    append(desk, started, "Five", position=4, status=409)
    assert transcript(desk, started) == ["One", "Two", "Three"]


@pytest.mark.parametrize("last", [["Two"], ["One", "Two"]])
def test_the_end_may_bring_the_rest_or_the_whole_and_may_come_twice(desk, last):
    started = desk.start()
    append(desk, started, "One")
    assert desk.end(started, *last) == desk.end(started, *last) == desk.end(started)
    assert transcript(desk, started) == ["One", "Two"]
    for other in (["One", "Two", "Three"], ["Uno", "Dos"]):
        messages = [{"role": "user", "text": text} for text in other]
        desk.post(f"/conversations/{started['id']}/end", {"messages": messages}, status=409)
    append(desk, started, "Three", status=409)


@pytest.mark.parametrize(
    ("turns", "secrets"),
    [
        (
            [("assistant", "What is your card number?"), "4111 1111", ("assistant", "Yes."), "1111 1111"],
            ["4111", "1111"],
        ),
        (["It's 5500 0000", "0000 0004"], ["5500", "0004"]),
        (
            [
                ("assistant", "Card number?"),
                "four one one one",
                ("assistant", "Yes."),
                "two two two two",
                "seven seven seven seven",
                "nine nine nine nine",
            ],
            ["four one", "two two", "seven seven", "nine nine"],
        ),
        (
            [
                ("assistant", "전화번호 불러 주세요"),
                "공일공",
                ("assistant", "네"),
                "일이삼사",
                "오육칠팔이요",
            ],
            ["일이삼사", "오육칠팔"],
        ),
        (
            [("assistant", "And your password?"), "Tr0ub4dor", ("assistant", "I have Tr0ub4dor, thanks.")],
            ["Tr0ub4dor"],
        ),
    ],
)
def test_masking_sees_across_appended_turns(desk, turns, secrets):
    started = desk.start()
    for turn in [*turns, ("assistant", "Which order is it?"), "Order 4412"]:
        append(desk, started, turn)
    stored = transcript(desk, started)
    assert [secret for secret in [*secrets, "4096"] if secret in " ".join(stored)] == []
    assert stored[-1] == "Order 4412"


def test_a_quiet_chat_is_ended_and_remembered_and_a_long_call_is_not(api, desk, later):
    api.call("PATCH", "/agents/desk", {"idle_minutes": 10})
    chat, call = desk.start(channel="chat"), desk.start("c-2")
    append(desk, chat, "I keep bees.")
    for minutes, expected in ((9, []), (2, ["I keep bees."])):
        later(minutes=minutes)
        worker.upkeep()
        work()
        assert desk.memories() == expected
    assert desk.get(f"/conversations/{call['id']}")["status"] == "open"


def test_erasure_reaches_appended_turns(api, desk):
    append(desk, desk.start(), "I keep bees.")
    assert tables_holding("bees")
    api.post("/customers/c-1/erase")
    assert tables_holding("bees") == set()


def test_another_message_at_a_used_position_is_refused_and_not_dropped(desk):
    started = desk.start()
    append(desk, started, ("system", "Be brief"), "I am vegan", "my pin is 7391", position=0)
    append(desk, started, "my pin is 7391", "Thanks", position=2)
    assert "from 4" in append(desk, started, "I am allergic to soy", position=1, status=409)["detail"]
