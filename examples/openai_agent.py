"""The OpenAI Agents SDK with memory. Its model is scripted, so it needs no provider's key.

pip install './client[openai-agents]'
memory-admin serve --demo
export MEMORY_ADMIN_KEY=$(memory-admin key create example --role agent --agent demo-agent)
python examples/openai_agent.py
"""

import asyncio
import os

from agents import Agent, RunConfig, Runner, function_tool
from agents.testing import ScriptedModel, assistant_message, function_call

from memory_admin_client import AsyncClient
from memory_admin_client.openai_agents import with_memory

CUSTOMER = os.environ.get("CUSTOMER", "example-customer")


@function_tool
def add_to_basket(product: str) -> str:
    """Adds a product to the customer's basket."""
    return "Added."


async def main() -> None:
    order = function_call("add_to_basket", {"product": "salad"}, call_id="1")
    model = ScriptedModel([[order], [assistant_message("One salad, noted.")]])
    agent = Agent(name="Shop", instructions="You take orders.", model=model, tools=[add_to_basket])

    async with AsyncClient() as client, client.conversation(customer=CUSTOMER) as chat:
        memory = with_memory(chat, RunConfig(tracing_disabled=True))
        await Runner.run(agent, "A salad please. I'm allergic to walnuts.", **memory)
    for call in model.calls:
        print("--- prompt", call.system_instructions, sep="\n")


if __name__ == "__main__":
    asyncio.run(main())
