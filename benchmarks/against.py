"""This checkout's speed against another's, timed in turns: `python -m benchmarks.against OTHER_CHECKOUT DATA_FOLDER`."""

import argparse
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.installation import Caller, read_lines, running
from benchmarks.timing import in_turns, timings

Row = dict[str, Any]
CALLS = 200
NUMBERS = count()


def recall(agent: Caller, row: Row, **options: str) -> None:
    agent.post("/spaces/talk/recall", query=row["query"], scope=row["scope"], **options)


def context(agent: Caller, row: Row) -> None:
    agent.post("/agents/desk/context", query=row["query"], run="open")


def write(agent: Caller, row: Row) -> None:
    agent.post("/spaces/talk/facts", **row)


def start(agent: Caller, row: Row) -> None:
    agent.post("/conversations", id=f"call-{next(NUMBERS)}", customer="c-1", channel="phone")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="made with `git worktree add PATH COMMIT`")
    parser.add_argument("data", type=Path, help="holds recall-en.*")
    options = parser.parse_args()
    questions, facts = (
        read_lines(options.data / f"recall-en.{kind}.jsonl") for kind in ("questions", "facts")
    )
    scope = questions[0]["scope"]
    questions = [each for each in questions if each["scope"] == scope] * 3
    stored = [each for each in facts if each["scope"] == scope]
    later = [each | {"scope": scope} for each in facts if each["scope"] != scope]
    with ExitStack() as stack:
        agents = {}
        for name, checkout in (("other", options.other), ("this", None)):
            installation = stack.enter_context(running(checkout=checkout))
            admin = installation.caller("admin")
            admin.post("/spaces", slug="talk")
            admin.post("/agents", slug="desk", spaces=[{"space": "talk", "auto_remember": True}])
            admin.post("/spaces/talk/facts/batch", facts=stored)
            admin.post(
                "/spaces/talk/facts/batch",
                facts=[each | {"scope": {"customer": "c-1"}} for each in stored[:20]],
            )
            agents[name] = installation.caller("agent", "--agent", "desk")
            agents[name].post("/runs", id="open", scope=scope)
        trials: list[tuple[str, Callable[[Caller, Row], None], list[Row]]] = [
            ("recall", recall, questions[: 2 * CALLS]),
            ("context", context, questions[:CALLS]),
            ("call start", start, questions[: CALLS // 2]),
            ("write", write, later[:CALLS]),
        ]
        for title, call, rows in trials:
            times = in_turns(
                {name: partial(timings, partial(call, agent)) for name, agent in agents.items()}, rows
            )
            print(
                f"{title:12}{times['other']:6.1f} ms there,{times['this']:6.1f} ms here: {times['this'] / times['other']:.2f}×"
            )


if __name__ == "__main__":
    main()
