import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar
from uuid import uuid4

import httpx

from benchmarks.installation import Installation

T = TypeVar("T")
TURN = 20
PASSWORD = "only for this benchmark"


def timings(action: Callable[[T], object], inputs: Iterable[T]) -> list[float]:
    """Milliseconds for each input."""
    results = []
    for each in inputs:
        started = time.perf_counter()
        action(each)
        results.append(1000 * (time.perf_counter() - started))
    return results


def median(action: Callable[[T], object], inputs: Iterable[T]) -> float:
    return statistics.median(timings(action, inputs))


def in_turns(
    timers: Mapping[str, Callable[[Sequence[T]], list[float]]], inputs: Sequence[T]
) -> dict[str, float]:
    """Each one's median. They take turns, so that whatever else the machine does slows all alike."""
    results: dict[str, list[float]] = {name: [] for name in timers}
    for start in range(0, len(inputs), TURN):
        for name, timer in timers.items():
            results[name] += timer(inputs[start : start + TURN])
    return {name: statistics.median(times) for name, times in results.items()}


def console(installation: Installation) -> httpx.Client:
    """A browser's worth of HTTP, logged in as an admin."""
    name = uuid4().hex
    installation.run("user", "create", name, "--role", "admin", "--password-stdin", input=PASSWORD)
    browser = httpx.Client(base_url=installation.url, timeout=60)
    browser.get("/login")
    browser.post(
        "/login",
        data={"username": name, "password": PASSWORD, "csrfmiddlewaretoken": browser.cookies["csrftoken"]},
    )
    browser.event_hooks["response"] = [httpx.Response.raise_for_status]
    return browser
