"""A voice agent's loop, with printed text in place of speech: two calls from one customer.

memory-admin serve --demo
export MEMORY_ADMIN_KEY=$(memory-admin key create example --role agent --agent demo-agent)
python examples/voice_agent.py
"""

import os
import time

from memory_admin_client import Client, path

AGENT = os.environ.get("AGENT", "demo-agent")
CUSTOMER = os.environ.get("CUSTOMER", "+82 10-0000-7788")
client = Client(live_timeout=20)  # A real call keeps the default, and goes on without memory after 2 s.


def reply(prompt: str, heard: str) -> str:
    """Call your language model here, with `prompt` as part of its system message."""
    print(f"--- prompt\n{prompt or '(nothing is remembered)'}\n--- customer: {heard}")
    return "Thank you, I have noted that."


def take_call(utterances: list[str]) -> str:
    with client.conversation(agent=AGENT, customer=CUSTOMER, channel="phone") as call:
        for heard in utterances:
            call.say(reply(call.hear(heard), heard))
    return call.id


def wait_for(call: str) -> None:
    """A real agent hangs up and moves on. This only keeps the second call from coming too soon."""
    while client.call("GET", path("conversations", call))["status"] in ("queued", "running"):
        time.sleep(0.2)


if __name__ == "__main__":
    wait_for(take_call(["hi um I'm allergic to walnuts", "and please always leave parcels at the side door"]))
    wait_for(take_call(["hello can I order the salad again"]))
