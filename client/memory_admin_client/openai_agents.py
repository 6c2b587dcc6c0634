"""Memory for the OpenAI Agents SDK: `await Runner.run(agent, text, **with_memory(conversation))`."""

import inspect
from dataclasses import replace
from itertools import takewhile
from typing import Any, TypedDict

from agents import Agent, ModelResponse, RunConfig, RunContextWrapper, RunHooks
from agents.run_config import CallModelData, ModelInputData

from memory_admin_client.async_client import AsyncConversation
from memory_admin_client.messages import text_of
from memory_admin_client.shapes import Json


class RunOptions(TypedDict):
    hooks: RunHooks
    run_config: RunConfig


class MemoryHooks(RunHooks):
    """Adds the model's answers to the conversation. Subclass it for hooks of your own."""

    def __init__(self, conversation: AsyncConversation) -> None:
        self.conversation = conversation

    async def on_llm_end(self, context: RunContextWrapper, agent: Agent, response: ModelResponse) -> None:
        self.conversation.add(*(item for item in response.output if item.type == "message"))


def with_memory(conversation: AsyncConversation, run_config: RunConfig | None = None) -> RunOptions:
    """Arguments for a `Runner`. Memory joins the instructions, so it never enters a session's history."""
    config = run_config or RunConfig()
    query = ""

    async def recall(data: CallModelData[Any]) -> ModelInputData:
        nonlocal query
        given = data.model_data
        if config.call_model_input_filter:
            filtered = config.call_model_input_filter(data)
            given = await filtered if inspect.isawaitable(filtered) else filtered
        turns = new_turns(given.input)
        conversation.add(*turns)
        query = "\n".join(turn["text"] for turn in turns if turn["role"] == "customer") or query
        instructions = "\n\n".join(filter(None, [given.instructions, await conversation.recall(query)]))
        return ModelInputData(input=given.input, instructions=instructions or None)

    return {"hooks": MemoryHooks(conversation), "run_config": replace(config, call_model_input_filter=recall)}


def new_turns(items: list[Any]) -> list[Json]:
    """What the customer and the tools have said since the model last spoke."""

    def is_input(item: Json) -> bool:
        return (
            item.get("role") in ("user", "system", "developer") or item.get("type") == "function_call_output"
        )

    turns = []
    for item in reversed(list(takewhile(is_input, reversed(items)))):
        if item.get("role") == "user":
            turns.append({"role": "customer", "text": text_of(item.get("content"))})
        elif "output" in item:
            turns.append({"role": "tool", "text": text_of(item["output"])})
    return turns
