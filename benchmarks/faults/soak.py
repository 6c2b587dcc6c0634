"""Concurrent clients on overlapping scopes: `python -m benchmarks.faults.soak`."""

import argparse
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from benchmarks.faults.harness import Verdict, check_jobs, impatient, query
from benchmarks.faults.traffic import SPACES, Client
from benchmarks.installation import running

DUPLICATES = """
    SELECT min(content) FROM facts_fact WHERE status = 'live' AND (expires_at IS NULL OR expires_at > now())
    GROUP BY scope_id, digest, key HAVING count(*) > 1
"""
DEADLOCKS = "SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()"
# An idle connection reports its statistics at most this late.
STATISTICS_SECONDS = 11


def work(client: Client, deadline: float) -> None:
    while time.monotonic() < deadline:
        client.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seed", type=int, default=0)
    options, verdict = parser.parse_args(), Verdict()
    with running() as installation:
        admin = impatient(installation, "admin")
        for slug, form in zip(SPACES, ("vector", "graph"), strict=True):
            admin.post("/spaces", slug=slug, form=form)
        admin.post("/agents", slug="desk", spaces=[{"space": slug, "auto_remember": True} for slug in SPACES])
        agent = impatient(installation, "agent", "--agent", "desk")
        clients = [Client(admin, agent, verdict, 1000 * options.seed + n) for n in range(options.clients)]
        deadline = time.monotonic() + options.seconds
        duplicates = set()
        with ThreadPoolExecutor(len(clients)) as threads:
            working = [threads.submit(work, client, deadline) for client in clients]
            # Erasure would soon hide a duplicate, so they are looked for throughout.
            while not all(each.done() for each in working):
                time.sleep(0.5)
                duplicates.update(query(installation, DUPLICATES))
            for each in working:
                each.result()
        check_jobs(installation, verdict)
        time.sleep(STATISTICS_SECONDS)
        ((deadlocks,),) = query(installation, DEADLOCKS)
        ((jobs,),) = query(installation, "SELECT count(*) FROM spaces_job")
    verdict.expect(not duplicates, f"duplicate live facts: {sorted(duplicates)}")
    verdict.expect(not deadlocks, f"{deadlocks} deadlocks")
    answers = sum((client.answers for client in clients), Counter[tuple[str, int]]())
    for action in (each.__name__ for each in clients[0].weights):
        statuses = {status: count for (name, status), count in sorted(answers.items()) if name == action}
        verdict.expect(statuses.keys() & {200, 202}, f"{action} never succeeded")
        print(f"{action:13} {statuses}")
    print(f"{answers.total()} requests and {jobs} jobs in {options.seconds:g} s; {deadlocks} deadlocks")
    verdict.exit()


if __name__ == "__main__":
    main()
