"""Each framework's example, and then a longer talk with the example's scripted model."""

import asyncio
import runpy

import pytest
from agents import Agent, RunConfig, Runner, SQLiteSession
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver
from livekit.agents import AgentSession
from pipecat.frames.frames import EndFrame, LLMContextFrame, LLMMessagesAppendFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair
from pipecat.tests.utils import run_test
from pipecat.workers.runner import WorkerRunner

from examples import langgraph_agent, livekit_agent, pipecat_agent
from memory_admin_client import AsyncClient
from memory_admin_client.langchain import MemoryMiddleware
from memory_admin_client.livekit import MemoryAgent, record
from memory_admin_client.openai_agents import with_memory
from memory_admin_client.pipecat import MemoryProcessor
from tests.python_client.fixtures import all_ended, transcripts

HEARD, SAID = "The salad please", "One salad, noted."


@pytest.mark.parametrize(("name", "tools"), [("langgraph", 1), ("openai", 1), ("pipecat", 0), ("livekit", 0)])
def test_an_example_recalls_before_each_model_call_and_hands_over_the_transcript(
    name, tools, live_server, agent_key, monkeypatch, capsys
):
    env = {
        "MEMORY_ADMIN_URL": live_server.url,
        "MEMORY_ADMIN_KEY": agent_key,
        "CUSTOMER": "c-1",
        "SPACE": "support",
    }
    for variable, value in env.items():
        monkeypatch.setenv(variable, value)
    runpy.run_path(f"examples/{name}_agent.py", run_name="__main__")
    prompts = capsys.readouterr().out.split("--- prompt")[1:]
    assert [("You take orders." in each, "without dressing" in each) for each in prompts] == [
        (True, True)
    ] * (1 + tools)
    heard = "A salad please. I'm allergic to walnuts."
    assert transcripts() == [[("customer", heard), *[("tool", "Added.")] * tools, ("agent", SAID)]]
    assert all_ended()


async def in_langgraph(call):
    model = langgraph_agent.ScriptedModel(messages=iter([SAID] * 2))
    agent = create_agent(model, middleware=[MemoryMiddleware(call)], checkpointer=InMemorySaver())
    for _ in range(2):
        await agent.ainvoke({"messages": HEARD}, {"configurable": {"thread_id": "1"}})


async def in_openai(call):
    model, history = ScriptedModel([[assistant_message(SAID, item_id=n)] for n in "12"]), SQLiteSession("1")
    agent, memory = Agent(name="Shop", model=model), with_memory(call, RunConfig(tracing_disabled=True))
    await Runner.run(agent, HEARD, session=history, **memory)
    async for _event in Runner.run_streamed(agent, HEARD, session=history, **memory).stream_events():
        pass
    for each in model.calls:
        print("--- prompt", each.system_instructions, each.input)


async def in_pipecat(call):
    pair = LLMContextAggregatorPair(LLMContext([{"role": "user", "content": "Greet the caller."}]))
    pipeline = Pipeline(
        [pair.user(), MemoryProcessor(call, pair), pipecat_agent.ScriptedModel(), pair.assistant()]
    )
    turns = [LLMMessagesAppendFrame([{"role": "user", "content": HEARD}], run_llm=True) for _ in range(2)]
    worker, runner, rest = PipelineWorker(pipeline), WorkerRunner(), [turns[1], EndFrame()]

    @pair.assistant().event_handler("on_assistant_turn_stopped")
    async def go_on(aggregator, message):
        await worker.queue_frame(rest.pop(0))

    await worker.queue_frame(turns[0])
    await runner.add_workers(worker)
    await runner.run()


async def in_livekit(call):
    options = {"turn_handling": {"turn_detection": "manual"}, "vad": None}
    async with AgentSession(llm=livekit_agent.ScriptedModel(), **options) as session:
        record(session, call)
        await session.start(MemoryAgent(call, instructions="You take orders."))
        for _ in range(2):
            await session.run(user_input=HEARD)


@pytest.mark.parametrize("fault", [None, "down"])
@pytest.mark.parametrize("talk", [in_langgraph, in_openai, in_pipecat, in_livekit])
def test_memory_never_piles_up_and_an_outage_loses_no_turn(talk, fault, proxy, agent_key, capsys):
    async def main():
        async with AsyncClient(proxy.url, agent_key, live_timeout=0.5 if fault else 20) as client:
            call = client.conversation(customer="c-1")
            await talk(call)
            proxy.fault = None
            call.end_soon()
            assert await call.flush(20)

    proxy.fault = fault
    asyncio.run(main())
    prompts = capsys.readouterr().out.split("--- prompt")[1:]
    assert [prompt.count("without dressing") for prompt in prompts] == [0 if fault else 1] * 2
    assert transcripts() == [[("customer", HEARD), ("agent", SAID)] * 2]
    assert all_ended()


def test_pipecats_speculative_turn_gets_memory_and_is_not_recorded(live_server, agent_key):
    guess = LLMContext([{"role": "user", "content": HEARD}])

    async def main():
        async with AsyncClient(live_server.url, agent_key) as client:
            memory = MemoryProcessor(
                client.conversation(customer="c-1"), LLMContextAggregatorPair(LLMContext())
            )
            await run_test(
                memory, frames_to_send=[LLMContextFrame(guess, speculation=True)], start_timeout=30
            )

    asyncio.run(main())
    assert "without dressing" in guess.messages[0]["content"]
    assert transcripts() == [[]]


def test_an_openai_handoff_keeps_memory_and_repeats_no_turn(live_server, agent_key):
    model = ScriptedModel(
        [[function_call("transfer_to_kitchen", {}, call_id="1")], [assistant_message(SAID)]]
    )
    agent = Agent(name="shop", model=model, handoffs=[Agent(name="kitchen", model=model)])

    async def main():
        async with (
            AsyncClient(live_server.url, agent_key) as client,
            client.conversation(customer="c-1") as call,
        ):
            await Runner.run(agent, HEARD, **with_memory(call, RunConfig(tracing_disabled=True)))

    asyncio.run(main())
    assert "without dressing" in model.calls[1].system_instructions
    assert [turn for turn in transcripts()[0] if turn[0] != "tool"] == [("customer", HEARD), ("agent", SAID)]
