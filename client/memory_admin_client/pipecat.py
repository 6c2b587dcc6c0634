"""Memory for a Pipecat pipeline."""

import json
from itertools import takewhile
from typing import Any

from pipecat.frames.frames import Frame, FunctionCallResultFrame, LLMContextFrame
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    AssistantTurnStoppedMessage,
    LLMContextAggregatorPair,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from memory_admin_client.async_client import AsyncConversation
from memory_admin_client.messages import text_of

OPENING = "<memory>"


class MemoryProcessor(FrameProcessor):
    """Goes between the user's aggregator and the model. The conversation ends with the pipeline."""

    def __init__(self, conversation: AsyncConversation, aggregators: LLMContextAggregatorPair) -> None:
        super().__init__()
        self._conversation, self._context = conversation, aggregators.user().context
        # By identity, as a customer may say "yes" twice. Holding each keeps its id from being reused.
        self._added = {id(message): message for message in self._context.get_messages()}
        aggregators.user().add_event_handler("on_user_turn_message_added", self._on_user_turn)
        aggregators.assistant().add_event_handler("on_assistant_turn_stopped", self._on_assistant_turn)

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, LLMContextFrame) and direction == FrameDirection.DOWNSTREAM:
            self._add_user_turns()
            await self._inform(frame.context)
        elif isinstance(frame, FunctionCallResultFrame) and frame.result:
            text = json.dumps(frame.result, ensure_ascii=False, default=str)
            self._conversation.add({"role": "tool", "text": text})
        await self.push_frame(frame, direction)

    async def cleanup(self) -> None:
        await super().cleanup()
        await self._conversation.end()

    async def _on_user_turn(self, aggregator: FrameProcessor, message: object) -> None:
        self._add_user_turns()

    async def _on_assistant_turn(
        self, aggregator: FrameProcessor, message: AssistantTurnStoppedMessage
    ) -> None:
        self._conversation.say(message.content)

    def _add_user_turns(self) -> None:
        """From the pipeline's own context, which has typed turns too, and no speculative ones."""
        latest = takewhile(lambda each: role_of(each) != "assistant", reversed(self._context.get_messages()))
        for message in reversed(list(latest)):
            if role_of(message) == "user" and id(message) not in self._added:
                self._added[id(message)] = message
                self._conversation.add(message)

    async def _inform(self, context: LLMContext) -> None:
        """Memory stays in the context until the next turn, as the model's call after a tool never passes here."""
        heard: list[Any] = [each for each in context.get_messages() if role_of(each) == "user"]
        memory = await self._conversation.recall(text_of(heard[-1].get("content")) if heard else "")
        messages = [each for each in context.get_messages() if not is_memory(each)]
        if memory:
            place = len(list(takewhile(lambda each: role_of(each) == "system", messages)))
            messages.insert(place, {"role": "developer", "content": memory})
        context.set_messages(messages)


def role_of(message: Any) -> str:
    """A message in one provider's own form has none."""
    return message.get("role", "") if isinstance(message, dict) else ""


def is_memory(message: Any) -> bool:
    return role_of(message) == "developer" and text_of(message.get("content")).startswith(OPENING)
