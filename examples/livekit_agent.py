"""A LiveKit agent with memory. Text stands in for a room and its model is scripted, so it needs no provider's key.

pip install './client[livekit]'
memory-admin serve --demo
export MEMORY_ADMIN_KEY=$(memory-admin key create example --role agent --agent demo-agent)
python examples/livekit_agent.py
"""

import asyncio
import os
from typing import Any

from livekit.agents import DEFAULT_API_CONNECT_OPTIONS, AgentSession, llm

from memory_admin_client import AsyncClient
from memory_admin_client.livekit import MemoryAgent, record

CUSTOMER = os.environ.get("CUSTOMER", "example-customer")


class ScriptedStream(llm.LLMStream):
    async def _run(self) -> None:
        print("--- prompt", *(message.text_content for message in self.chat_ctx.messages()), sep="\n")
        delta = llm.ChoiceDelta(role="assistant", content="One salad, noted.")
        self._event_ch.send_nowait(llm.ChatChunk(id="1", delta=delta))


class ScriptedModel(llm.LLM):
    """Stands in for a model such as "openai/gpt-5", and prints its prompt."""

    def chat(self, *, chat_ctx: llm.ChatContext, **options: Any) -> llm.LLMStream:
        return ScriptedStream(self, chat_ctx=chat_ctx, tools=[], conn_options=DEFAULT_API_CONNECT_OPTIONS)


async def main() -> None:
    async with (
        AsyncClient() as client,
        AgentSession(llm=ScriptedModel(), turn_handling={"turn_detection": "manual"}, vad=None) as session,
    ):
        call = client.conversation(customer=CUSTOMER, channel="phone")
        record(session, call)
        await session.start(MemoryAgent(call, instructions="You take orders."))
        await session.run(user_input="A salad please. I'm allergic to walnuts.")


if __name__ == "__main__":
    asyncio.run(main())
