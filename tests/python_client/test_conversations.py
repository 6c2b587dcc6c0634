import asyncio
import os
import subprocess
import sys

import pytest

from memory_admin_client import AsyncClient, BadArgument, Client
from runs.actions.transcripts import end_quiet_runs
from runs.models import Run
from tests.client import tables_holding
from tests.python_client.fixtures import all_ended, transcripts


@pytest.fixture
def client(proxy, agent_key):
    with Client(proxy.url, agent_key, live_timeout=20) as client:
        yield client


def test_a_call_is_briefed_and_handed_over(client, caplog):
    with client.conversation(customer="c-1", channel="phone") as call:
        assert "without dressing" in call.briefing
        assert call.hear("The salad please").count("without dressing") == 1
        call.add(
            {"role": "system", "content": "You take orders."},
            {"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]},
            {"role": "user", "content": [{"type": "text", "text": "This\x00"}, {"type": "image_url"}]},
        )
        call.say("Noted")
    assert transcripts() == [
        [("customer", "The salad please"), ("customer", "This\ufffd"), ("agent", "Noted")]
    ]
    assert all_ended()
    assert "memory_admin_client" not in caplog.text


def test_lost_answers_repeat_no_turn(client, proxy):
    proxy.loses = ["/conversations", "/messages", "/messages", "/end"]
    with client.conversation(customer="c-1") as call:
        call.say("Yes")
        call.say("Yes")
    assert transcripts() == [[("agent", "Yes")] * 2]
    assert all_ended()
    assert proxy.loses == []


def test_a_call_that_starts_during_an_outage_catches_up(client, proxy, caplog):
    proxy.fault = "down"
    with client.conversation(customer="c-1", channel="phone") as call:
        assert (call.briefing, call.hear("Hello")) == ("", "")
        assert "goes on without memory" in caplog.text
        proxy.fault = None
        assert "without dressing" in call.hear("Are you there")
    assert transcripts() == [[("customer", "Hello"), ("customer", "Are you there")]]


def test_a_call_that_ends_while_memory_hangs_is_sent_later(proxy, agent_key, caplog):
    async def talk(client):
        async with client.conversation(customer="c-1", channel="phone") as call:
            assert await call.hear("Hello") == ""
        assert "goes on without memory" in caplog.text
        proxy.fault = None
        proxy.closing.set()
        assert await call.flush(20)
        await client.close()

    proxy.fault = "hang"
    asyncio.run(talk(AsyncClient(proxy.url, agent_key, live_timeout=0.1)))
    assert transcripts() == [[("customer", "Hello")]]
    assert all_ended()


def test_a_quiet_conversation_goes_on_in_a_new_one(client, later):
    with client.conversation(phone="+82 10-5555-0101") as call:
        call.say("First")
        assert call.flush()
        later(hours=1)
        end_quiet_runs()
        call.say("Second")
    assert transcripts() == [[("agent", "First")], [("agent", "Second")]]
    assert len({run.scope["customer"] for run in Run.objects.all()}) == 1
    assert all_ended()


def test_a_full_conversation_goes_on_and_only_a_bad_turn_is_left_out(client, monkeypatch, caplog):
    monkeypatch.setattr("spaces.limits.TRANSCRIPT_MESSAGES", 2)
    with client.conversation(customer="c-1") as call:
        call.add(*({"role": role, "text": role} for role in ("agent", "narrator", "tool", "customer")))
    assert transcripts() == [[("agent", "agent"), ("tool", "tool")], [("customer", "customer")]]
    assert "is not remembered" in caplog.text


def test_two_processes_take_turns_under_one_id(client):
    first, second = (client.conversation(id="chat.1 가?", customer="c-1") for _ in range(2))
    for number, chat in enumerate([first, second, first]):
        chat.say(str(number))
        assert chat.flush()
    assert transcripts() == [[("agent", "0"), ("agent", "1"), ("agent", "2")]]


def test_a_customer_erased_during_a_call_stays_erased(client, api):
    with client.conversation(customer="c-1") as call:
        api.post("/customers/c-1/erase")
        call.say("Goodbye")
    assert not call.flush()
    assert transcripts() == []


def test_a_wrong_key_drops_no_call(proxy, agent_key, caplog):
    with Client(proxy.url, "wrong", live_timeout=20) as client, client.conversation(customer="c-1") as call:
        assert call.hear("Hello") == ""
    assert "expired or revoked" in caplog.text


def test_a_conversation_needs_a_customer():
    with pytest.raises(BadArgument, match="customer"):
        Client("http://127.0.0.1", "key").conversation(agent="helper")


def test_a_program_that_never_closes_its_client_loses_no_turn(proxy, agent_key):
    code = (
        "import memory_admin_client as m; m.Client(live_timeout=20).conversation(customer='c-1').say('Bye')"
    )
    env = os.environ | {"MEMORY_ADMIN_URL": proxy.url, "MEMORY_ADMIN_KEY": agent_key}
    subprocess.run([sys.executable, "-c", code], env=env, check=True, timeout=60)
    assert transcripts() == [[("agent", "Bye")]]


def test_an_answer_that_is_a_secret_is_not_logged_as_a_query(client):
    with client.conversation(customer="c-1") as call:
        call.say("And your password?")
        call.hear("bluefalcon")
        assert tables_holding("bluefalcon") == set()
