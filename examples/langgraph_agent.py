"""A LangGraph agent with memory and a store. Its model is scripted, so it needs no provider's key.

pip install './client[langgraph]'
memory-admin serve --demo
export MEMORY_ADMIN_KEY=$(memory-admin key create example --role agent --agent demo-agent)
python examples/langgraph_agent.py
"""

import os
from typing import Any, Self

from langchain.agents import create_agent
from langchain.tools import ToolRuntime, tool
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatResult

from memory_admin_client import Client
from memory_admin_client.langchain import MemoryMiddleware
from memory_admin_client.langgraph import MemoryAdminStore

CUSTOMER = os.environ.get("CUSTOMER", "example-customer")
SPACE = os.environ.get("SPACE", "demo-support")


class ScriptedModel(GenericFakeChatModel):
    """Stands in for a model such as "openai:gpt-5", and prints its prompt."""

    def bind_tools(self, tools: Any, **options: Any) -> Self:
        return self

    def _generate(self, messages: list[BaseMessage], *args: Any, **options: Any) -> ChatResult:
        print("--- prompt", *(message.text for message in messages), sep="\n")
        return super()._generate(messages, *args, **options)


@tool
def add_to_basket(product: str, runtime: ToolRuntime) -> str:
    """Adds a product to the customer's basket."""
    runtime.store.put(("basket",), product, {"product": product})
    return "Added."


if __name__ == "__main__":
    order = {"name": "add_to_basket", "args": {"product": "salad"}, "id": "1"}
    model = ScriptedModel(messages=iter([AIMessage("", tool_calls=[order]), "One salad, noted."]))
    store = MemoryAdminStore(space=SPACE, scope={"customer": CUSTOMER})

    with Client() as client, client.conversation(customer=CUSTOMER) as chat:
        agent = create_agent(
            model,
            [add_to_basket],
            system_prompt="You take orders.",
            middleware=[MemoryMiddleware(chat)],
            store=store,
        )
        agent.invoke({"messages": "A salad please. I'm allergic to walnuts."})
    print("--- basket", [item.value for item in store.search(("basket",))])
