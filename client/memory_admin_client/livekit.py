"""Memory for LiveKit Agents: `record` the session, and make each agent a `MemoryAgent`."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from itertools import takewhile
from typing import Any

from livekit.agents import (
    Agent,
    AgentSession,
    ConversationItemAddedEvent,
    FunctionToolsExecutedEvent,
    ModelSettings,
    get_job_context,
    llm,
)

from memory_admin_client.async_client import AsyncConversation


class MemoryAgent(Agent):
    """Recalls before each model call. Memory goes into a copy of the chat, and never into its history."""

    def __init__(self, conversation: AsyncConversation, **options: Any) -> None:
        super().__init__(**options)
        self.conversation = conversation

    async def llm_node(
        self, chat_ctx: llm.ChatContext, tools: list[llm.Tool], model_settings: ModelSettings
    ) -> AsyncIterator[Any]:
        heard = [message.text_content or "" for message in chat_ctx.messages() if message.role == "user"]
        if memory := await self.conversation.recall(heard[-1] if heard else ""):
            chat_ctx = chat_ctx.copy()
            instructions = takewhile(lambda item: getattr(item, "role", "") == "system", chat_ctx.items)
            chat_ctx.items.insert(len(list(instructions)), llm.ChatMessage(role="system", content=[memory]))
        async with aclosing(Agent.default.llm_node(self, chat_ctx, tools, model_settings)) as chunks:
            async for chunk in chunks:
                yield chunk


def record(session: AgentSession, conversation: AsyncConversation) -> None:
    """Adds the session's turns to the conversation, whichever agent has it, and ends it with the session."""

    def on_item(event: ConversationItemAddedEvent) -> None:
        if isinstance(event.item, llm.ChatMessage):
            conversation.add({"role": event.item.role, "text": event.item.text_content})

    def on_tools(event: FunctionToolsExecutedEvent) -> None:
        outputs = (each for each in event.function_call_outputs if each and not each.is_error)
        conversation.add(*({"role": "tool", "text": each.output} for each in outputs))

    async def on_shutdown() -> None:
        await conversation.end()

    session.on("conversation_item_added", on_item)
    session.on("function_tools_executed", on_tools)
    session.on("close", lambda event: conversation.end_soon())
    if job := get_job_context(required=False):
        job.add_shutdown_callback(on_shutdown)
