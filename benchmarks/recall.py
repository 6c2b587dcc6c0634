"""Recall quality through the HTTP API: `python -m benchmarks.recall DATA_FOLDER`."""

import argparse
import statistics
from pathlib import Path
from typing import Any

from benchmarks.installation import Caller, read_lines, running
from benchmarks.timing import median

TOP_K = {"en": 10, "ko": 5}


def measure(
    caller: Caller, space: str, questions: list[dict[str, Any]], k: int, preset: str = ""
) -> tuple[float, float]:
    """The mean share of each question's evidence in the top k, and the median milliseconds."""
    answers = []

    def ask(question: dict[str, Any]) -> None:
        answer = caller.post(
            f"/spaces/{space}/recall",
            query=question["query"],
            scope=question["scope"],
            limit=k,
            preset=preset,
        )
        answers.append(answer)

    milliseconds, shares = median(ask, questions), []
    for question, answer in zip(questions, answers, strict=True):
        found = {fact["metadata"].get("ref") for fact in answer["items"]}
        shares.append(statistics.mean(ref in found for ref in question["evidence"]))
    return statistics.mean(shares), milliseconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds recall-{en,ko}.{facts,questions}.jsonl")
    parser.add_argument("--presets", nargs="+", default=["blended", "precise", "similar"])
    options = parser.parse_args()
    with running() as installation:
        admin = installation.caller("admin")
        for language, k in TOP_K.items():
            questions = read_lines(options.data / f"recall-{language}.questions.jsonl")
            for preset in options.presets:
                # An agent's recalls count as use and move later rankings, so each preset gets a new space.
                space = admin.post("/spaces", slug=f"{language}-{preset}")["slug"]
                installation.run("import", options.data / f"recall-{language}.facts.jsonl", "--space", space)
                score, milliseconds = measure(
                    installation.caller("agent", "--space", space), space, questions, k, preset
                )
                print(f"{language} {preset:8} recall@{k} {score:.3f}   p50 {milliseconds:.1f} ms", flush=True)


if __name__ == "__main__":
    main()
