"""Speed, memory and size against mem0 and LangGraph: `python -m benchmarks.speed DATA_FOLDER --peers PYTHON`."""

import argparse
import json
import os
import statistics
import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.bulk import Database
from benchmarks.installation import Caller, Installation, read_lines, running
from benchmarks.timing import TURN, in_turns, median, timings
from facts.embedding import local

ONE_THREAD = {"MEMORY_ADMIN_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
OURS = "memory-admin"
Row = dict[str, Any]


class Peer:
    def __init__(self, python: Path, name: str, state: str) -> None:
        self.command = [python, Path(__file__).with_name("peer.py"), name, state]
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(
            self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def stop(self) -> None:
        self.process.communicate()

    def time(self, call: str, rows: Sequence[Row]) -> list[float]:
        print(json.dumps([call, rows]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def recall(self, question: Row) -> None:
        self.time("recall", [question])


def megabytes(process: subprocess.Popen) -> float:
    """Of a process and its children, without Postgres. Pages that they share count once."""
    parent = psutil.Process(process.pid)
    family = [each for each in (parent, *parent.children(recursive=True)) if each.name() != "postgres"]
    return sum(each.memory_full_info().pss for each in family) / 1e6


def show(title: str, figures: dict[str, float], unit: str) -> None:
    ours = figures[OURS]
    print(
        f"{title}:",
        "; ".join(f"{name} {value:.1f} {unit} (x{value / ours:.2f})" for name, value in figures.items()),
    )


class Bench:
    def __init__(self, installation: Installation, data: Path) -> None:
        self.installation, self.admin, self.file = (
            installation,
            installation.caller("admin"),
            data / "recall-en.facts.jsonl",
        )
        self.facts, self.questions = read_lines(self.file), read_lines(data / "recall-en.questions.jsonl")
        for slug in ("single", "imported"):
            self.admin.post("/spaces", slug=slug)
        self.agent: Caller = installation.caller("agent", "--space", "single")

    def recall(self, question: Row) -> None:
        self.agent.post(
            "/spaces/single/recall", query=question["query"], scope=question["scope"], run="bench"
        )

    def write(self, fact: Row) -> None:
        self.agent.post("/spaces/single/facts", **fact)

    def calls(self, peers: dict[str, Peer]) -> None:
        def timers(call: str) -> dict[str, Any]:
            theirs = {name: partial(peer.time, call) for name, peer in peers.items()}
            return {OURS: partial(timings, getattr(self, call))} | theirs

        show("a single write", in_turns(timers("write"), self.facts), "ms")
        encoder = local.load(local.DEFAULT_MODEL)
        embed = partial(timings, lambda question: encoder.embed([question["query"]]))
        show("recall", in_turns(timers("recall") | {"embedding its query": embed}, self.questions), "ms")

    def import_rate(self) -> None:
        embed, texts = local.load(local.DEFAULT_MODEL).embed, [fact["content"] for fact in self.facts]
        (before,) = timings(embed, [texts])
        (ours,) = timings(
            lambda slug: self.installation.run("import", self.file, "--space", slug), ["imported"]
        )
        bare = statistics.mean([before, *timings(embed, [texts])])
        print(f"import {1000 * len(texts) / ours:.0f} facts/s, {bare / ours:.0%} of the bare model's rate")

    def footprint(self, peers: dict[str, Peer]) -> None:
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
        held = {OURS: megabytes(self.installation.process)}
        start = {OURS: restarted(self.installation, self.recall, self.questions[0])}
        for peer in peers.values():
            peer.stop()
        for name, peer in peers.items():  # One at a time, or they would share their libraries' pages.
            peer.start()
            peer.time("recall", self.questions[:TURN])
            held[name], start[name] = megabytes(peer.process), restarted(peer, peer.recall, self.questions[0])
            peer.stop()
        show("memory", held, "MB")
        show("warm start to the first recall", start, "s")


def restarted(server: Installation | Peer, recall: Callable[[Row], None], question: Row) -> float:
    server.stop()
    return median(lambda each: (server.start(), recall(each)), [question]) / 1000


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
        states = (
            {"mem0": folder, "langgraph": Database(installation).create("langgraph")} if options.peers else {}
        )
        peers = {name: Peer(options.peers, name, state) for name, state in states.items()}
        bench.calls(peers)
        bench.import_rate()
        bench.footprint(peers)
        print(f"install: {install_size(installation):.0f} MB")
        if options.peers:
            print(f"the peers' environment: {installed_megabytes(options.peers.parents[1]):.0f} MB")


if __name__ == "__main__":
    main()
