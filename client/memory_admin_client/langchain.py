"""Memory for the LangGraph agents that LangChain's `create_agent` builds."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from itertools import takewhile

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import BaseMessage, SystemMessage

from memory_admin_client.async_client import AsyncConversation
from memory_admin_client.conversation import Conversation
from memory_admin_client.errors import BadArgument
from memory_admin_client.messages import text_of

ROLES = {"human": "customer", "ai": "agent", "tool": "tool"}


class MemoryMiddleware(AgentMiddleware):
    """Recalls before each model call, and adds each turn to the conversation. The graph's state is untouched."""

    def __init__(self, conversation: Conversation | AsyncConversation) -> None:
        super().__init__()
        self.conversation = conversation
        self._added: set[str] = set()

    def wrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], ModelResponse]
    ) -> ModelResponse:
        if isinstance(self.conversation, AsyncConversation):
            raise BadArgument("With an AsyncClient's conversation, run the agent with ainvoke or astream.")
        response = handler(informed(request, self.conversation.recall(self._hear(request))))
        self._add(response.result)
        return response

    async def awrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
    ) -> ModelResponse:
        if isinstance(self.conversation, AsyncConversation):
            memory = await self.conversation.recall(self._hear(request))
        else:
            memory = await asyncio.to_thread(self.conversation.recall, self._hear(request))
        response = await handler(informed(request, memory))
        self._add(response.result)
        return response

    def _hear(self, request: ModelRequest) -> str:
        """Adds what came after the model's last answer, and returns the customer's last words."""
        newest_first = request.messages[::-1]
        self._add(list(takewhile(lambda message: message.type != "ai", newest_first))[::-1])
        return next((text_of(each.content) for each in newest_first if each.type == "human"), "")

    def _add(self, messages: Sequence[BaseMessage]) -> None:
        for message in messages:
            if message.type in ROLES and message.id not in self._added:
                self.conversation.add({"role": ROLES[message.type], "content": message.content})
                if message.id:
                    self._added.add(message.id)


def informed(request: ModelRequest, memory: str) -> ModelRequest:
    if not memory:
        return request
    own = request.system_message.content if request.system_message else ""
    if isinstance(own, list):
        return request.override(system_message=SystemMessage([*own, {"type": "text", "text": memory}]))
    return request.override(system_message=SystemMessage(f"{own}\n\n{memory}".lstrip()))
