"""`kill -9` of the server's processes at random moments: `python -m benchmarks.faults.kills`."""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice
from random import Random
from threading import Event
from typing import Any
from uuid import uuid4

import httpx
import psutil

from benchmarks.faults.harness import Verdict, check_jobs, impatient, postmaster, query, wait_for
from benchmarks.installation import Installation, running

RETURN_SECONDS = 90
# Long enough for a kill to land inside its extraction.
SAID = [f"My order number {number} was for a blue kettle." for number in range(100, 140)]
CLAIMS = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1 AND granted"
UNFINISHED = "SELECT FROM spaces_job WHERE status IN ('queued', 'running')"
EXTRACTIONS = """
    SELECT name, status, attempts, (SELECT count(*) FROM spaces_event WHERE run = name AND verb = 'write')
    FROM runs_run JOIN spaces_job ON spaces_job.id = job_id
"""


class Trial:
    def __init__(self, installation: Installation, random: Random) -> None:
        self.installation, self.random, self.verdict = installation, random, Verdict()
        self.admin = impatient(installation, "admin")
        self.admin.post("/spaces", slug="calls")
        self.admin.post("/agents", slug="desk", spaces=[{"space": "calls", "auto_remember": True}])
        self.written: dict[str, int] = {}
        self.ended: set[str] = set()
        self.over = Event()

    def send(self, path: str, **body: Any) -> dict[str, Any] | None:
        """The answer, if the server acknowledged the call."""
        with suppress(httpx.TransportError):
            response = self.admin.http.post(path, json=body)
            self.verdict.expect(response.status_code in (200, 202, 503), f"answered {response.status_code}")
            if response.is_success:
                return response.json()
        return None

    def write(self) -> bool:
        content = f"Has ticket {uuid4().hex}"
        if fact := self.send("/spaces/calls/facts", content=content, scope={"customer": uuid4().hex}):
            self.written[content] = fact["id"]
        return bool(fact)

    def keep_writing(self) -> None:
        while not self.over.wait(0.03):
            self.write()

    def converse(self, said: list[str]) -> bool:
        name, messages = uuid4().hex, [{"role": "customer", "text": text} for text in said]
        started = self.send("/conversations", id=name, agent="desk", customer=name, channel="web")
        if ended := started and self.send(f"/conversations/{name}/end", messages=messages):
            self.ended.add(name)
        return bool(ended)

    def processes(self, word: str) -> list[psutil.Process]:
        """Victims are chosen only among the descendants of the server that this script started."""
        found = []
        for process in psutil.Process(self.installation.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if word in " ".join(process.cmdline()):
                    found.append(process)
        return found

    def web(self) -> list[psutil.Process]:
        self.converse(SAID)
        time.sleep(self.random.uniform(0, 0.5))
        return [self.random.choice(self.processes("granian"))]

    def idle_worker(self) -> list[psutil.Process]:
        time.sleep(self.random.uniform(0, 0.5))
        return [self.random.choice(self.processes("runqcluster"))]

    def start_job(self) -> None:
        wait_for(lambda: self.converse(SAID) and query(self.installation, CLAIMS), RETURN_SECONDS)
        time.sleep(self.random.uniform(0, 0.15))

    def busy_worker(self) -> list[psutil.Process]:
        """Nothing says which of the cluster's forks has the job, so they all go."""
        forks = [process for process in self.processes("runqcluster") if not process.children()]
        self.start_job()
        return forks

    def postgres(self) -> list[psutil.Process]:
        """Postgres recovers by itself from the death of a backend, and needs the supervisor after its own."""
        self.start_job()
        pid = int(postmaster(self.installation)[0])
        main = [process for process in self.processes("postgres") if process.pid == pid]
        return self.random.choice([main, [self.random.choice(self.processes("memory_admin [local]"))]])

    def kill(self, choose: Callable[[], list[psutil.Process]]) -> float:
        """Seconds until a write is acknowledged and a new job is done."""
        victims = choose()
        started = time.monotonic()
        for victim in victims:
            with suppress(psutil.NoSuchProcess):
                victim.kill()
        time.sleep(0.6)  # The supervisor's round, before which a doomed process might still answer.
        wait_for(lambda: self.write() and self.converse(SAID[:1]), RETURN_SECONDS)
        wait_for(lambda: not query(self.installation, UNFINISHED), RETURN_SECONDS)
        return time.monotonic() - started

    def check(self) -> None:
        check_jobs(self.installation, self.verdict)
        stored = dict(query(self.installation, "SELECT content, fact_id FROM facts_write"))
        for content, fact in self.written.items():
            self.verdict.expect(stored.get(content) == fact, "an acknowledged write is lost")
        extractions = {name: rest for name, *rest in query(self.installation, EXTRACTIONS)}
        self.verdict.expect(self.ended <= extractions.keys(), "an acknowledged transcript is lost")
        for status, _attempts, stores in extractions.values():
            self.verdict.expect(
                (status, stores) == ("done", 1), f"a job is {status}, and stored {stores} times"
            )
        repeated = sum(attempts > 1 for _status, attempts, _stores in extractions.values())
        print(
            f"{len(self.written)} acknowledged writes; {len(extractions)} jobs, {repeated} of them interrupted"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=1800, help="give up killing after this long")
    parser.add_argument("--seed", type=int, default=0)
    options, returns = parser.parse_args(), defaultdict(list)
    with running() as installation, ThreadPoolExecutor(1) as threads:
        trial = Trial(installation, Random(options.seed))
        kinds = [trial.postgres, trial.busy_worker, trial.web, trial.idle_worker]
        order = trial.random.sample(list(islice(cycle(kinds), options.kills)), options.kills)
        writer = threads.submit(trial.keep_writing)
        try:
            wait_for(lambda: trial.converse(SAID[:1]), RETURN_SECONDS)
            check_jobs(installation, trial.verdict)
            deadline = time.monotonic() + options.seconds
            for done, choose in enumerate(order):
                if time.monotonic() > deadline:
                    trial.verdict.expect(False, f"time ran out after {done} of {options.kills} kills")
                    break
                returns[choose.__name__].append(trial.kill(choose))
        finally:
            trial.over.set()
        writer.result()
        trial.check()
    for name, seconds in returns.items():
        print(
            f"{name:12} {len(seconds)} kills; back in {statistics.median(seconds):.1f} s, at worst {max(seconds):.1f} s"
        )
    trial.verdict.exit()


if __name__ == "__main__":
    main()
