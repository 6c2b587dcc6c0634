"""Recall with many clients, and beside other work: `python -m benchmarks.load DATA_FOLDER`."""

import argparse
import json
import os
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice, takewhile
from pathlib import Path
from typing import Any

import httpx

from benchmarks.faults.erasure import fill
from benchmarks.faults.stand_ins import Model, StandIn
from benchmarks.installation import Caller, Installation, read_lines, running
from benchmarks.timing import timings

CLIENTS, SECONDS = 32, 10
ERASED_FACTS, SLOW_CALLS = 10_000, 16


class Load:
    def __init__(self, installation: Installation, data: Path) -> None:
        self.installation, self.admin = installation, installation.caller("admin")
        self.questions = read_lines(data / "recall-en.questions.jsonl")
        self.facts = read_lines(data / "recall-en.facts.jsonl")
        for slug in ("talk", "support", "background"):
            self.admin.post("/spaces", slug=slug)
        installation.run("import", data / "recall-en.facts.jsonl", "--space", "talk")
        fill(self.admin, "large", ERASED_FACTS)
        self.agent = installation.caller("agent", "--space", "talk")

    def recalls(self, goes_on: Callable[[], bool], start: int = 0) -> list[float]:
        caller = Caller(self.installation.url, self.agent.key)

        def recall(row: dict[str, Any]) -> None:
            caller.post("/spaces/talk/recall", query=row["query"], scope=row["scope"])

        return timings(recall, takewhile(lambda _: goes_on(), islice(cycle(self.questions), start, None)))

    def throughput(self) -> float:
        goes_on = for_a_while()
        with ThreadPoolExecutor(CLIENTS) as threads:
            done = threads.map(lambda client: len(self.recalls(goes_on, 23 * client)), range(CLIENTS))
        return sum(done) / SECONDS

    def during(self, job: Callable[[], object]) -> list[float]:
        with ThreadPoolExecutor(1) as thread:
            work = thread.submit(job)
            times = self.recalls(lambda: not work.done())
            work.result()
        return times

    def import_dialogue(self) -> None:
        """Without its metadata, so that a consolidation has much to merge."""
        bare = "\n".join(json.dumps(fact | {"metadata": {}}) for fact in self.facts)
        self.installation.run("import", "-", "--space", "background", input=bare)

    def consolidate(self) -> None:
        self.admin.finish(self.admin.post("/spaces/background/consolidate")["job"])

    def wait_for(self, model: StandIn) -> None:
        """mem0's `add` asks the model while its caller waits."""
        url, headers = (
            f"{self.installation.url}/compat/mem0/support/v3/memories/add/",
            {"Authorization": f"Token {self.admin.key}"},
        )
        body = {"messages": [{"role": "user", "content": "I keep bees."}], "user_id": "c-1"}
        with ThreadPoolExecutor(SLOW_CALLS) as threads, model.failing():
            calls = [
                threads.submit(httpx.post, url, json=body, headers=headers, timeout=60)
                for _ in range(SLOW_CALLS)
            ]
            time.sleep(SECONDS)
            assert not any(call.done() for call in calls), "A call did not wait for the model."


def for_a_while() -> Callable[[], bool]:
    until = time.monotonic() + SECONDS
    return lambda: time.monotonic() < until


def p99(milliseconds: list[float]) -> float:
    return statistics.quantiles(milliseconds, n=100, method="inclusive")[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds recall-en.{facts,questions}.jsonl")
    options = parser.parse_args()
    with StandIn(Model).serving() as model:
        os.environ.update(
            MEMORY_ADMIN_LLM_URL=f"http://127.0.0.1:{model.port}/v1", MEMORY_ADMIN_LLM_MODEL="slow"
        )
        with running() as installation:
            load = Load(installation, options.data)
            print(f"{load.throughput():.0f} recalls a second with {CLIENTS} clients")
            idle = p99(load.recalls(for_a_while()))
            jobs = {
                "an import": load.import_dialogue,
                "a consolidation": load.consolidate,
                "an erasure": lambda: load.admin.post("/customers/large/erase"),
                f"{SLOW_CALLS} slow model calls": lambda: load.wait_for(model),
            }
            for name, job in jobs.items():
                busy = p99(times := load.during(job))
                print(
                    f"p99 of {len(times)} during {name}: {busy:.0f} ms, {busy / idle:.1f}× the idle {idle:.0f} ms",
                    flush=True,
                )


if __name__ == "__main__":
    main()
