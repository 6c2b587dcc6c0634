"""A full disk, an unreachable database and a hanging model: `python -m benchmarks.faults.outages`."""

import argparse
import errno
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx
import psycopg

from benchmarks.faults.harness import Verdict, check_jobs, impatient, postmaster, query, wait_for
from benchmarks.faults.stand_ins import Model, Relay, StandIn
from benchmarks.installation import COMMAND, Installation, running

PROMPT_SECONDS = 10
RECOVERY_SECONDS = 150
LASTS_SECONDS = 20


class Desk:
    """A space and an agent on a server, and what it has acknowledged."""

    def __init__(self, installation: Installation, verdict: Verdict, **settings: str) -> None:
        self.admin, self.verdict = impatient(installation, "admin"), verdict
        self.admin.post("/spaces", slug="calls")
        if settings:
            self.admin.finish(self.admin.call("PATCH", "/spaces/calls", settings)["job"])
        self.admin.post("/agents", slug="desk", spaces=[{"space": "calls", "auto_remember": True}])
        self.written: set[int] = set()
        self.write().raise_for_status()

    def write(self, words: int = 1) -> httpx.Response:
        fact = {"content": " ".join(uuid4().hex for _ in range(words)), "scope": {"customer": uuid4().hex}}
        response = self.admin.http.post("/spaces/calls/facts", json=fact)
        if response.is_success:
            self.written.add(response.json()["id"])
        return response

    def recall(self) -> httpx.Response:
        return self.admin.http.post("/spaces/calls/recall", json={"query": uuid4().hex})

    def converse(self) -> dict[str, Any]:
        name, messages = uuid4().hex, [{"role": "customer", "text": "I am allergic to peanuts."}]
        self.admin.post("/conversations", id=name, agent="desk", customer=name, channel="phone")
        return self.admin.post(f"/conversations/{name}/end", messages=messages) | {"run": name}

    def expect_refusals(self, call: Callable[[], httpx.Response], cause: str, seconds: float) -> None:
        deadline, slowest = time.monotonic() + seconds, dict[str, float]()
        while time.monotonic() < deadline:
            response = call()
            answer = f"{response.status_code} {response.text[:160]}"
            slowest[answer] = max(slowest.get(answer, 0), response.elapsed.total_seconds())
            self.verdict.expect(response.status_code == 503 and cause in response.text, f"unclear: {answer}")
            time.sleep(0.2)
        for answer, waited in slowest.items():
            print(f"  within {waited:.1f} s: {answer}")
            self.verdict.expect(waited < PROMPT_SECONDS, f"slow: {answer}")

    def expect_recovery(self) -> None:
        seconds = wait_for(lambda: self.write().is_success and self.recall().is_success, RECOVERY_SECONDS)
        job = self.converse()["job"]
        more = wait_for(lambda: self.admin.call("GET", f"/jobs/{job}")["status"] == "done", RECOVERY_SECONDS)
        stored = {fact["id"] for fact in self.admin.items("/spaces/calls/facts")}
        self.verdict.expect(self.written <= stored, "an acknowledged write is lost")
        print(f"  answers again after {seconds:.1f} s, and finishes a job {more:.1f} s later")


@contextmanager
def serving(**variables: str) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory(prefix="memory-admin-benchmark-") as home:
        installation = Installation(Path(home))
        installation.env |= variables
        installation.start()
        try:
            yield installation
        finally:
            installation.stop()


def fill(ballast: Path) -> None:
    with ballast.open("ab", buffering=0) as file:
        try:
            while True:
                file.write(bytes(2**16))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise


def disk(verdict: Verdict) -> None:
    with tempfile.TemporaryDirectory(prefix="memory-admin-disk-") as folder:
        mount = subprocess.run(
            ["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", folder], capture_output=True, text=True
        )
        if mount.returncode:
            print(f"  SKIPPED, as a tmpfs may not be mounted here: {' '.join(mount.stderr.split())}")
            return
        try:
            with running(Path(folder, "home")) as installation:
                desk, ballast = Desk(installation, verdict), Path(folder, "ballast")
                fill(ballast)
                wait_for(lambda: not desk.write(100).is_success, 60)
                desk.expect_refusals(lambda: desk.write(100), "database", 3)
                # Postgres survives a table that cannot grow, but stops when its log cannot.
                pid = postmaster(installation)[0]
                crash = "SELECT pg_logical_emit_message(true, '', repeat('x', 100000000))"
                with suppress(psycopg.OperationalError):
                    query(installation, crash)
                wait_for(lambda: not Path("/proc", pid).exists(), 60)
                desk.expect_refusals(lambda: desk.write(100), "database", LASTS_SECONDS)
                ballast.unlink()
                desk.expect_recovery()
        finally:
            subprocess.run(["umount", folder], check=True)


def database(verdict: Verdict) -> None:
    with tempfile.TemporaryDirectory(prefix="memory-admin-benchmark-") as home:
        owner = Installation(Path(home))
        # The embedded Postgres runs for as long as any command uses it. This one waits for its input to end.
        holding = [COMMAND, "shell", "--no-imports", "--command", "import sys; sys.stdin.read()"]
        with subprocess.Popen(holding, env=owner.env, stdin=subprocess.PIPE):
            wait_for(lambda: query(owner, "SELECT 1"), 60)
            with (
                StandIn(Relay, f"{postmaster(owner)[4]}/.s.PGSQL.5432").serving() as relay,
                serving(
                    DATABASE_URL=f"postgres://memory_admin@127.0.0.1:{relay.port}/memory_admin"
                ) as server,
            ):
                desk = Desk(server, verdict)
                desk.converse()
                wait_for(lambda: query(owner, "SELECT FROM spaces_job WHERE status <> 'queued'"), 60)
                with relay.failing():
                    desk.expect_refusals(desk.write, "database", LASTS_SECONDS)
                desk.expect_recovery()
                check_jobs(owner, verdict)


def model(verdict: Verdict) -> None:
    with StandIn(Model).serving() as endpoint:
        variables = {"MEMORY_ADMIN_LLM_MODEL": "stand-in"}
        for prefix in ("MEMORY_ADMIN_EMBEDDING", "MEMORY_ADMIN_LLM"):
            variables |= {f"{prefix}_URL": f"http://127.0.0.1:{endpoint.port}/v1", f"{prefix}_TIMEOUT": "2"}
        with serving(**variables) as installation:
            desk = Desk(installation, verdict, embedding_model="openai:stand-in")
            with endpoint.failing():
                ended = desk.converse()
                job = f"/jobs/{ended['job']}"
                desk.expect_refusals(desk.recall, "did not answer within 2 s", 5)
                verdict.expect(desk.write().is_success, "a write needs the embedding endpoint")
                wait_for(lambda: desk.admin.call("GET", job)["status"] == "failed", 60)
                print(f"  the job says: {(error := desk.admin.call('GET', job)['error'])}")
                verdict.expect("did not answer within 2 s" in error, f"unclear: {error}")
            desk.expect_recovery()
            desk.admin.finish(desk.admin.post(f"/runs/{ended['run']}/retry")["job"])
            missing = "SELECT FROM facts_passage WHERE vector IS NULL"
            seconds = wait_for(lambda: not query(installation, missing), RECOVERY_SECONDS)
            print(f"  the write made meanwhile has its vector {seconds:.0f} s later")


def main() -> None:
    outages = {outage.__name__: outage for outage in (disk, database, model)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=outages)
    only, verdict = parser.parse_args().only, Verdict()
    for name in [only] if only else outages:
        print(name, flush=True)
        outages[name](verdict)
    verdict.exit()


if __name__ == "__main__":
    main()
