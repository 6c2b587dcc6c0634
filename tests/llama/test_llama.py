"""Against a real llama.cpp server. The model is too small to be any good, which is what the checks are for."""

import shutil
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

from facts import llm
from facts.actions.judging import HARMLESS_PAIR, INSTRUCTIONS, Opinion
from spaces.errors import Unavailable
from tests.client import work
from tests.llama.conversion import convert

KEY = "a-key-for-this-test"
SAID = "I am allergic to peanuts."


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    program = shutil.which("llama-server") or pytest.fail("Put llama.cpp's llama-server on the path.")
    convert(weights := tmp_path_factory.mktemp("llama") / "model.gguf")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = (
        f"--host 127.0.0.1 --port {port} --api-key {KEY} -c 8192 -np 1 -t 1 --temp 0 --repeat-penalty 1.2"
    )
    with subprocess.Popen([program, "-m", weights, *options.split()]) as server:
        try:
            while not is_up(f"http://127.0.0.1:{port}/health"):
                assert server.poll() is None, "llama-server stopped"
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def is_up(address):
    with suppress(httpx.TransportError):
        return httpx.get(address, trust_env=False).is_success
    return False


@pytest.fixture
def configure(api, url):
    def change(**settings):
        api.call("PATCH", "/models/chat", settings)

    change(url=url, model="default", key=KEY, timeout=600, max_tokens=150)
    return change


def opinion():
    return llm.ask(Opinion, INSTRUCTIONS, {"facts": HARMLESS_PAIR})


def test_the_server_keeps_to_the_schema_and_reports_its_tokens(configure):
    with llm.metered() as usage:
        assert isinstance(opinion(), Opinion)
    assert (usage.calls, usage.failures) == (1, 0)
    assert usage.input_tokens > usage.output_tokens > 0


def test_the_token_limit_holds(configure):
    configure(max_tokens=2)
    with llm.metered() as usage, pytest.raises(Unavailable, match="ran out of room"):
        opinion()
    assert (usage.calls, usage.output_tokens) == (1, 2)


def test_a_wrong_key_is_named(configure, api):
    configure(key="another")
    assert "Check the key on the Models page" in api.post("/models/chat/test")["error"]


def test_nothing_that_was_not_said_reaches_an_agent(configure, api, agent):
    api.call("PATCH", "/agents/helper", {"spaces": [{"space": "support", "auto_remember": True}]})
    agent.post("/conversations", {"id": "call", "customer": "c-1", "channel": "phone"})
    agent.post("/conversations/call/end", {"messages": [{"role": "customer", "text": SAID}]})
    work()

    run = api.get("/runs/call")
    assert run["trace"]["usage"]["output_tokens"] > 0
    # A model that rambles on to the limit fails where it can be seen.
    assert run["status"] == "done" or "ran out of room" in run["error"]
    assert [content for content in api.contents() if "peanut" not in content.lower()] == []
