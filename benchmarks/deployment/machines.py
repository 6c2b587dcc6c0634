"""Two `web` and two `worker` behind a proxy; one of each is killed under load, and then Postgres restarts.

python -m benchmarks.deployment.machines
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event
from typing import Any
from uuid import uuid4

import httpx
import psutil

from benchmarks.deployment.parts import PROXIES, Machine, Postgres, Site
from benchmarks.faults.harness import Verdict, wait_for
from benchmarks.faults.kills import EXTRACTIONS, SAID, UNFINISHED
from benchmarks.installation import Caller

CLAIMANTS = """
    SELECT client_port FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND objsubid = 1 AND mode = 'ExclusiveLock' AND granted
"""
WRITERS = 4


class Load:
    def __init__(self, admin: Caller) -> None:
        self.admin, self.over = admin, Event()
        self.written: dict[str, int] = {}
        self.ended: set[str] = set()
        self.answers: list[int | str] = []

    def send(self, path: str, **body: Any) -> dict[str, Any] | None:
        try:
            response = self.admin.http.post(path, json=body)
        except httpx.TransportError as error:
            self.answers.append(type(error).__name__)
            return None
        self.answers.append(response.status_code)
        return response.json() if response.is_success else None

    def write(self) -> bool:
        content = f"Has ticket {uuid4().hex}"
        if fact := self.send("/spaces/calls/facts", content=content, scope={"customer": uuid4().hex}):
            self.written[content] = fact["id"]
        return bool(fact)

    def keep_writing(self) -> None:
        while not self.over.wait(0.1):
            self.write()

    def converse(self) -> None:
        name, messages = uuid4().hex, [{"role": "customer", "text": text} for text in SAID[:10]]
        started = self.send("/conversations", id=name, agent="desk", customer=name, channel="web")
        if started and self.send(f"/conversations/{name}/end", messages=messages):
            self.ended.add(name)


def family(machine: Machine) -> list[psutil.Process]:
    supervisor = psutil.Process(machine.process.pid)
    return [supervisor, *supervisor.children(recursive=True)]


def has_a_job(worker: Machine, postgres: Postgres) -> bool:
    ports = {link.laddr.port for process in family(worker) for link in process.net_connections("tcp")}
    return any(port in ports for (port,) in postgres.query(CLAIMANTS))


def kill_under_load(load: Load, web: Machine, worker: Machine, postgres: Postgres, seconds: float) -> None:
    def offer_work() -> bool:
        if len(postgres.query(UNFINISHED)) < 6:
            load.converse()
        return has_a_job(worker, postgres)

    with ThreadPoolExecutor(WRITERS) as threads:
        writers = [threads.submit(load.keep_writing) for _ in range(WRITERS)]
        try:
            time.sleep(seconds / 2)
            wait_for(offer_work, 120)
            time.sleep(0.1)
            # As when a machine dies: the supervisor and all below it, with no time to clean up.
            for process in [*family(worker), *family(web)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            killed = time.monotonic()
            load.converse()
            time.sleep(seconds / 2)
        finally:
            load.over.set()
    for writer in writers:
        writer.result()
    wait_for(lambda: not postgres.query(UNFINISHED), 300)
    print(
        f"Every job was done {time.monotonic() - killed:.0f} s after the kill. Answers: {dict(Counter(load.answers))}"
    )


def restart_postgres(load: Load, postgres: Postgres, verdict: Verdict) -> None:
    with ThreadPoolExecutor(8) as threads:  # Fills the web process's pool with connections that will be dead.
        list(threads.map(lambda _: load.write(), range(32)))
    postgres.stop()
    postgres.start()
    started = time.monotonic()
    verdict.expect(all(load.write() for _ in range(3)), "a write failed after Postgres was back")
    print(f"Three writes took {time.monotonic() - started:.1f} s after Postgres was back")
    load.converse()
    print(f"A job was done after {wait_for(lambda: not postgres.query(UNFINISHED), 180):.0f} s")


def check(load: Load, postgres: Postgres, verdict: Verdict) -> None:
    stored = dict(postgres.query("SELECT content, fact_id FROM facts_write"))
    verdict.expect(load.written.items() <= stored.items(), "an acknowledged write is lost")
    jobs = {name: rest for name, *rest in postgres.query(EXTRACTIONS)}
    verdict.expect(load.ended <= jobs.keys(), "an acknowledged transcript is lost")
    for status, _attempts, stores in jobs.values():
        verdict.expect((status, stores) == ("done", 1), f"a job is {status}, and stored {stores} times")
    refused = [answer for answer in load.answers if answer not in (200, 202)]
    verdict.expect(
        set(refused) <= {502} and len(refused) <= WRITERS, "more failed than the requests in flight"
    )
    interrupted = sum(attempts > 1 for _status, attempts, _stores in jobs.values())
    print(f"{len(load.written)} acknowledged writes; {len(jobs)} jobs, {interrupted} of them interrupted")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--proxy", choices=PROXIES, default="nginx")
    options, verdict = parser.parse_args(), Verdict()
    with Site() as site:
        postgres = Postgres(site)
        machines = [Machine(site, role, postgres.url) for role in ("web", "web", "worker", "worker")]
        web, doomed_web, _worker, doomed_worker = [machine.ready() for machine in machines]
        admin = PROXIES[options.proxy](site, web, doomed_web).caller(web.caller("admin").key)
        admin.post("/spaces", slug="calls")
        admin.post("/agents", slug="desk", spaces=[{"space": "calls", "auto_remember": True}])
        load = Load(admin)
        kill_under_load(load, doomed_web, doomed_worker, postgres, options.seconds)
        restart_postgres(load, postgres, verdict)
        check(load, postgres, verdict)
    verdict.exit()


if __name__ == "__main__":
    main()
