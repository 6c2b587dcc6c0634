"""Speed, memory and size against mem0 and LangGraph: `python -m benchmarks.speed DATA_FOLDER --peers PYTHON`."""

import argparse
import json
import os
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.bulk import Database
from benchmarks.installation import Caller, Installation, read_lines, running
from benchmarks.timing import median, timings
from facts.embedding import local

ONE_THREAD = {"MEMORY_ADMIN_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
Row = dict[str, Any]


def peer(python: Path, name: str, data: Path, state: str) -> Row:
    def run(*extra: str) -> Row:
        command = [python, Path(__file__).with_name("peer.py"), name, data, state, *extra]
        return json.loads(
            subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()[-1]
        )

    figures, started = run(), time.time()
    return figures | {"start": run("start")["answered_at"] - started}


def megabytes(installation: Installation) -> float:
    """Of the supervisor, the web server and the workers. Pages that they share count once."""
    supervisor = psutil.Process(installation.process.pid)
    ours = [each for each in (supervisor, *supervisor.children(recursive=True)) if each.name() != "postgres"]
    return sum(each.memory_full_info().pss for each in ours) / 1e6


class Bench:
    def __init__(self, installation: Installation, data: Path) -> None:
        self.installation, self.admin, self.file = (
            installation,
            installation.caller("admin"),
            data / "recall-en.facts.jsonl",
        )
        self.facts, self.questions = read_lines(self.file), read_lines(data / "recall-en.questions.jsonl")
        for slug in ("single", "imported", "background"):
            self.admin.post("/spaces", slug=slug)
        self.agent: Caller = installation.caller("agent", "--space", "single")

    def recall(self, question: Row) -> None:
        self.agent.post(
            "/spaces/single/recall", query=question["query"], scope=question["scope"], run="bench"
        )

    def calls(self) -> Row:
        write = median(lambda fact: self.agent.post("/spaces/single/facts", **fact), self.facts)
        encoder = local.load(local.DEFAULT_MODEL)
        pairs = [
            timings(self.recall, [each]) + timings(encoder.embed, [[each["query"]]])
            for each in self.questions
        ]
        recall, embed = map(statistics.median, zip(*pairs, strict=True))
        print(f"recall {recall:.1f} ms, x{recall / embed:.2f} the {embed:.1f} ms of embedding its query")
        return {"write": write, "recall": recall}

    def import_rate(self) -> None:
        (bare,) = timings(local.load(local.DEFAULT_MODEL).embed, [[fact["content"] for fact in self.facts]])
        (ours,) = timings(
            lambda slug: self.installation.run("import", self.file, "--space", slug), ["imported"]
        )
        print(
            f"import {1000 * len(self.facts) / ours:.0f} facts/s, {bare / ours:.0%} of the bare model's rate"
        )

    def under_load(self) -> None:
        def p95(milliseconds: list[float]) -> float:
            return statistics.quantiles(milliseconds, n=20)[-1]

        def fill() -> None:
            bare = "\n".join(
                json.dumps(fact | {"metadata": {}}) for fact in self.facts
            )  # So that there is much to merge.
            self.installation.run("import", "-", "--space", "background", input=bare)

        idle = p95(timings(self.recall, self.questions))
        jobs = {
            "an import": fill,
            "a consolidation": lambda: self.admin.finish(
                self.admin.post("/spaces/background/consolidate")["job"]
            ),
        }
        for name, job in jobs.items():
            with ThreadPoolExecutor(1) as thread:
                work = thread.submit(job)
                busy = p95(timings(self.recall, takewhile(lambda _: not work.done(), cycle(self.questions))))  # noqa: B023
                work.result()
            print(f"recall p95 during {name}: {busy:.1f} ms, x{busy / idle:.2f} the idle {idle:.1f} ms")

    def footprint(self) -> Row:
        self.admin.post("/agents", slug="desk", spaces=[{"space": "imported", "auto_remember": True}])
        jobs = []
        for number in range(20):  # Until every worker has loaded the model.
            self.admin.post("/conversations", id=str(number), agent="desk", customer="c-1", channel="phone")
            jobs.append(
                self.admin.post(
                    f"/conversations/{number}/end", messages=[{"role": "customer", "text": "I live in Ulsan"}]
                )
            )
        for job in jobs:
            self.admin.finish(job["job"])
        held = megabytes(self.installation)
        self.installation.stop()
        (start,) = timings(
            lambda question: (self.installation.start(), self.recall(question)), self.questions[:1]
        )
        return {"megabytes": held, "start": start / 1000}


def installed_megabytes(folder: Path) -> float:
    return sum(each.lstat().st_size for each in folder.rglob("*") if each.is_file()) / 1e6


def install_size(installation: Installation) -> float:
    """A fresh environment with the package and its dependencies, and the unpacked Postgres."""
    postgres = Path(Database(installation).one("SELECT setting FROM pg_config WHERE name = 'BINDIR'")).parent
    with TemporaryDirectory() as folder:
        command = [
            os.environ.get("UV", "uv"),
            "sync",
            "--quiet",
            "--locked",
            "--no-dev",
            "--no-editable",
            "--compile-bytecode",
        ]
        subprocess.run(command, check=True, env=os.environ | {"UV_PROJECT_ENVIRONMENT": folder})
        return installed_megabytes(Path(folder)) + installed_megabytes(postgres)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds recall-en.{facts,questions}.jsonl")
    parser.add_argument("--peers", type=Path, help="the Python of an environment with peers.txt installed")
    options = parser.parse_args()
    os.environ.update(ONE_THREAD)
    with running() as installation, TemporaryDirectory() as folder:
        bench = Bench(installation, options.data)
        figures = {"memory-admin": bench.calls()}
        bench.import_rate()
        bench.under_load()
        figures["memory-admin"] |= bench.footprint()
        print(f"install: {install_size(installation):.0f} MB")
        if options.peers:
            print(f"the peers' environment: {installed_megabytes(options.peers.parents[1]):.0f} MB")
            states = {"mem0": folder, "langgraph": Database(installation).create("langgraph")}
            figures |= {
                name: peer(options.peers, name, options.data, state) for name, state in states.items()
            }
    for name, row in figures.items():
        print(
            "{:13} recall {recall:5.1f} ms  write {write:5.1f} ms  memory {megabytes:5.0f} MB  warm start {start:4.1f} s".format(
                name, **row
            )
        )


if __name__ == "__main__":
    main()
