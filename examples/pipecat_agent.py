"""A Pipecat pipeline with memory. Text stands in for speech and its model is scripted, so it needs no provider's key.

pip install './client[pipecat]'
memory-admin serve --demo
export MEMORY_ADMIN_KEY=$(memory-admin key create example --role agent --agent demo-agent)
python examples/pipecat_agent.py
"""

import asyncio
import os

from pipecat.frames.frames import (
    EndFrame,
    Frame,
    LLMContextFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMMessagesAppendFrame,
    LLMTextFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.workers.runner import WorkerRunner

from memory_admin_client import AsyncClient
from memory_admin_client.pipecat import MemoryProcessor

CUSTOMER = os.environ.get("CUSTOMER", "example-customer")


class ScriptedModel(FrameProcessor):
    """Stands in for a service such as OpenAILLMService, and prints its prompt."""

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if not isinstance(frame, LLMContextFrame):
            await self.push_frame(frame, direction)
            return
        print("--- prompt", *(message["content"] for message in frame.context.messages), sep="\n")
        for answer in (
            LLMFullResponseStartFrame(),
            LLMTextFrame("One salad, noted."),
            LLMFullResponseEndFrame(),
        ):
            await self.push_frame(answer)


async def main() -> None:
    async with AsyncClient() as client, client.conversation(customer=CUSTOMER, channel="phone") as call:
        aggregators = LLMContextAggregatorPair(
            LLMContext([{"role": "system", "content": "You take orders."}])
        )
        memory = MemoryProcessor(call, aggregators)
        worker = PipelineWorker(
            Pipeline([aggregators.user(), memory, ScriptedModel(), aggregators.assistant()])
        )

        heard = {"role": "user", "content": "A salad please. I'm allergic to walnuts."}
        await worker.queue_frames([LLMMessagesAppendFrame([heard], run_llm=True), EndFrame()])
        runner = WorkerRunner()
        await runner.add_workers(worker)
        await runner.run()


if __name__ == "__main__":
    asyncio.run(main())
