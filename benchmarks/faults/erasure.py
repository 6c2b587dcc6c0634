"""Other customers' calls while a large customer is erased: `python -m benchmarks.faults.erasure`."""

import argparse
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from benchmarks.faults.harness import Verdict, check_jobs, impatient
from benchmarks.installation import Caller, running
from benchmarks.timing import timings

OTHERS = 20
MOST_SLOWDOWN = 3
NUMBERS = count()


def fill(admin: Caller, customer: str, facts: int) -> None:
    scope = {"customer": customer, "agent": "desk"}
    for start in range(0, facts, 500):
        numbers = range(start, min(start + 500, facts))
        batch = [{"content": f"Order {number} was sent", "scope": scope} for number in numbers]
        admin.post("/spaces/support/facts/batch", facts=batch)


def p95_while(busy: Callable[[], bool], agent: Caller) -> dict[str, float]:
    calls: dict[str, Callable[[str], object]] = {
        "recall": lambda customer: agent.post(
            "/spaces/support/recall", query="my order", scope={"customer": customer, "agent": "desk"}
        ),
        "call start": lambda customer: agent.post(
            "/conversations", id=f"call-{next(NUMBERS)}", customer=customer, channel="phone"
        ),
    }
    times: dict[str, list[float]] = {name: [] for name in calls}
    while busy():
        for name, call in calls.items():
            times[name] += timings(call, [f"other-{len(times[name]) % OTHERS}"])
    print(f"{len(times['recall'])} of each; the slowest took {max(map(max, times.values())):.0f} ms")
    return {name: statistics.quantiles(each, n=20, method="inclusive")[-1] for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=10_000)
    options, verdict = parser.parse_args(), Verdict()
    with running() as installation, ThreadPoolExecutor(1) as thread:
        admin = impatient(installation, "admin")
        admin.post("/spaces", slug="support")
        admin.post("/agents", slug="desk", spaces=[{"space": "support", "auto_remember": True}])
        agent = impatient(installation, "agent", "--agent", "desk")
        fill(admin, "large", options.facts)
        for number in range(OTHERS):
            fill(admin, f"other-{number}", 20)
        check_jobs(installation, verdict)
        started = time.monotonic()
        idle = p95_while(lambda: time.monotonic() - started < 10, agent)
        started = time.monotonic()
        erasure = thread.submit(admin.post, "/customers/large/erase")
        during = p95_while(lambda: not erasure.done(), agent)
        print(f"erased {erasure.result()} in {time.monotonic() - started:.1f} s")
        verdict.expect(erasure.result()["facts"] == options.facts, "not every fact was erased")
    for name, usual in idle.items():
        print(f"{name}: p95 {usual:.0f} ms idle, {during[name]:.0f} ms during: {during[name] / usual:.1f}×")
        verdict.expect(during[name] <= MOST_SLOWDOWN * usual, f"{name} slowed down")
    verdict.exit()


if __name__ == "__main__":
    main()
