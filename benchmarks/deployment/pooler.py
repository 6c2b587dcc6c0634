"""Web processes through PgBouncer in transaction mode: `python -m benchmarks.deployment.pooler`."""

import argparse
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from benchmarks.deployment.parts import Machine, Postgres, Site, pgbouncer
from benchmarks.faults.harness import Verdict, wait_for
from benchmarks.faults.traffic import SPACES, Client
from benchmarks.installation import Caller

# Far fewer than the web processes' connections, so that sessions keep changing hands.
SESSIONS = 4
CLIENTS = 6
MOMENT = datetime(2026, 3, 7, 9, 30, tzinfo=UTC)
UNFINISHED = "SELECT FROM spaces_job WHERE status IN ('queued', 'running')"


def mix(webs: list[Machine], admin_key: str, verdict: Verdict, seconds: float) -> None:
    """The soak's traffic: every kind of write, read, undo and erasure."""
    agent_key = Caller(webs[0].url, admin_key).post("/keys", name="desk", role="agent", agent="desk")["key"]
    deadline = time.monotonic() + seconds

    def work(seed: int) -> int:
        url = webs[seed % len(webs)].url
        client = Client(Caller(url, admin_key), Caller(url, agent_key), verdict, seed)
        while time.monotonic() < deadline:
            client.step()
        return client.answers.total()

    with ThreadPoolExecutor(CLIENTS) as threads:
        print(f"{sum(threads.map(work, range(CLIENTS)))} mixed requests on {SESSIONS} sessions")


def compare(callers: dict[str, Caller]) -> None:
    """In turns, so that whatever else the machine does falls on both."""
    times: dict[str, list[float]] = {name: [] for name in callers}
    for _ in range(100):
        for name, caller in callers.items():
            started = time.perf_counter()
            caller.post("/spaces/plain/recall", query="tea", scope={"customer": "timed"})
            times[name].append(1000 * (time.perf_counter() - started))
    for name, milliseconds in times.items():
        print(f"A recall, {name}: median {statistics.median(milliseconds):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30)
    options, verdict = parser.parse_args(), Verdict()
    with Site() as site:
        postgres = Postgres(site)
        pooled = pgbouncer(site, postgres, "transaction", SESSIONS)
        # Both find an empty database, and race to migrate it.
        webs = [Machine(site, "web", pooled), Machine(site, "web", pooled)]
        for web in webs:
            web.ready()
        admin = webs[0].caller("admin")
        refused = Machine(site, "worker", pooled)
        worker = Machine(site, "worker", pgbouncer(site, postgres, "session", 20))
        direct = Machine(site, "web", postgres.url)
        is_refused = refused.process.wait(120) == 1 and "transaction mode" in refused.log.read_text()
        verdict.expect(is_refused, "a worker accepted transaction mode")
        worker.ready()

        for slug, form in zip(SPACES, ("vector", "graph"), strict=True):
            admin.post("/spaces", slug=slug, form=form)
        admin.post(
            "/agents",
            slug="desk",
            memory_enabled=True,
            spaces=[{"space": slug, "auto_remember": True} for slug in SPACES],
        )
        mix(webs, admin.key, verdict, options.seconds)
        wait_for(lambda: not postgres.query(UNFINISHED), 180)
        verdict.expect(not postgres.query("SELECT FROM spaces_job WHERE status = 'failed'"), "a job failed")

        fact = admin.post(
            "/spaces/plain/facts",
            content="Likes tea",
            scope={"customer": "timed"},
            observed_at=MOMENT.isoformat(),
        )
        for _ in range(2 * SESSIONS):
            read = admin.call("GET", f"/spaces/plain/facts/{fact['id']}")["observed_at"]
            verdict.expect(datetime.fromisoformat(read) == MOMENT, f"a time came back as {read}")
        verdict.expect("Likes tea" in admin.http.get("/spaces/plain/export").text, "an export lacks a fact")
        compare({"direct": Caller(direct.ready().url, admin.key), "pooled": admin})
        print(webs[0].run("doctor"))

        worker.stop()
        backup = site.folder / "backup"
        webs[0].run("backup", backup)
        webs[0].run("restore", backup, "--overwrite")
        admin.call("GET", f"/spaces/plain/facts/{fact['id']}")
        verdict.expect(
            not postgres.query("SELECT FROM pg_locks WHERE locktype = 'advisory'"), "a lock was left"
        )
        for web in webs:
            verdict.expect('"error"' not in web.log.read_text(), web.log.read_text())
    verdict.exit()


if __name__ == "__main__":
    main()
