"""A voice agent's loop, with printed text in place of speech: two calls from one customer.

memory-admin serve --demo
export MEMORY_ADMIN_KEY=$(memory-admin key create example --role agent --agent demo-agent)
python examples/voice_agent.py
"""

import os
import time
from uuid import uuid4

import httpx

AGENT = os.environ.get("AGENT", "demo-agent")
CUSTOMER = os.environ.get("CUSTOMER", "+82 10-0000-7788")
http = httpx.Client(
    base_url=os.environ.get("MEMORY_ADMIN_URL", "http://127.0.0.1:8000") + "/api/v1",
    headers={"Authorization": f"Bearer {os.environ['MEMORY_ADMIN_KEY']}"},
    event_hooks={"response": [httpx.Response.raise_for_status]},
    timeout=30,
)


def reply(prompt: str, heard: str) -> str:
    """Call your language model here, with `prompt` as part of its system message."""
    print(f"--- prompt\n{prompt or '(nothing is remembered)'}\n--- customer: {heard}")
    return "Thank you, I have noted that."


def take_call(utterances: list[str]) -> int:
    call = f"call-{uuid4().hex[:8]}"
    start = {"id": call, "agent": AGENT, "customer": CUSTOMER, "channel": "phone"}
    briefing = http.post("/conversations", json=start).json()["briefing"]["text"]
    messages = []
    for heard in utterances:
        question = {"query": heard, "run": call, "limit": 2}
        context = http.post(f"/agents/{AGENT}/context", json=question).json()["text"]
        said = reply(f"{briefing}\n{context}".strip(), heard)
        messages += [{"role": "customer", "text": heard}, {"role": "agent", "text": said}]
    return http.post(f"/conversations/{call}/end", json={"messages": messages}).json()["job"]


def wait_for(job: int) -> None:
    """A real agent hangs up and moves on. This only keeps the second call from coming too soon."""
    while http.get(f"/jobs/{job}").json()["status"] in ("queued", "running"):
        time.sleep(0.2)


if __name__ == "__main__":
    wait_for(take_call(["hi um I'm allergic to walnuts", "and please always leave parcels at the side door"]))
    wait_for(take_call(["hello can I order the salad again"]))
