"""Folding, conflicts, Review and consolidation through the HTTP API: `python -m benchmarks.folding DATA_FOLDER`."""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.installation import Caller, Installation, read_lines, running
from benchmarks.recall import measure

Pair = dict[str, Any]


def new_space(admin: Caller, slug: str) -> str:
    admin.post("/spaces", slug=slug)
    admin.call("PATCH", f"/spaces/{slug}", {"supersede_on_conflict": True})
    return slug


def write_pairs(admin: Caller, slug: str, pairs: list[Pair]) -> list[Pair]:
    """Each pair in a scope of its own, with its `result`: folded, superseded, review or apart."""
    space = new_space(admin, slug)
    for number, pair in enumerate(pairs):
        for side in "ab":
            written = admin.post(f"/spaces/{space}/facts", content=pair[side], scope={"pair": str(number)})
        pair["result"] = "apart" if written["outcome"] == "created" else written["outcome"]
    for item in admin.items(f"/spaces/{space}/review"):
        pairs[int(item["scope"]["pair"])]["result"] = "review"
    return pairs


def show(title: str, pairs: list[Pair], wanted: Callable[[Pair], bool] = bool) -> None:
    counts = Counter(pair["result"] for pair in pairs if wanted(pair))
    results = "".join(f"  {name} {counts[name]:4}" for name in ("folded", "superseded", "review", "apart"))
    print(f"{title:22}{counts.total():5} pairs:{results}", flush=True)


def show_changes(admin: Caller, space: str, before: list[Pair]) -> None:
    """A worker may set `sensitive` meanwhile."""
    after = admin.items(f"/spaces/{space}/facts", state="all")
    changed = {name for old, new in zip(before, after, strict=True) for name in old if old[name] != new[name]}
    print("fields that differ after undo:", ", ".join(sorted(changed)) or "none")


def consolidate(installation: Installation, admin: Caller, data: Path) -> None:
    space = new_space(admin, "dialogue")
    installation.run("import", data / "recall-en.facts.jsonl", "--space", space)
    before = list(admin.items(f"/spaces/{space}/facts", state="all"))
    queued = {fact for item in admin.items(f"/spaces/{space}/review") for fact in item["facts"]}
    superseded = sum(fact["state"] == "superseded" for fact in before)
    print(f"recall-en: {len(before)} facts, {len(queued)} in Review, {superseded} superseded")
    questions = read_lines(data / "recall-en.questions.jsonl")
    score = measure(admin, space, questions, 10)[0]
    result = admin.finish(admin.post(f"/spaces/{space}/consolidate")["job"])
    print(f"consolidation: {result}; recall@10 {score:.3f} -> {measure(admin, space, questions, 10)[0]:.3f}")
    if result["merged"] or result["folded"]:
        admin.post(f"/events/{result['event']}/undo")
    show_changes(admin, space, before)


def consolidate_without_metadata(admin: Caller, data: Path) -> None:
    """Facts whose metadata differ never merge, and each turn has its own `ref`. Here it is left out."""
    space, rows = new_space(admin, "bare"), read_lines(data / "recall-en.facts.jsonl")
    text = {
        (row["scope"]["user"], row.pop("metadata")["ref"]): " ".join(row["content"].split()) for row in rows
    }
    for start in range(0, len(rows), 500):
        admin.post(f"/spaces/{space}/facts/batch", facts=rows[start : start + 500])

    def score() -> float:
        shares = []
        for question in read_lines(data / "recall-en.questions.jsonl"):
            hits = admin.post(f"/spaces/{space}/recall", query=question["query"], scope=question["scope"])[
                "items"
            ]
            found = " ".join(" ".join(hit["content"] for hit in hits).split())
            wanted = [text.get((question["scope"]["user"], ref)) for ref in question["evidence"]]
            shares.append(sum(each is not None and each in found for each in wanted) / len(wanted))
        return sum(shares) / len(shares)

    state, before = list(admin.items(f"/spaces/{space}/facts", state="all")), score()
    result = admin.finish(admin.post(f"/spaces/{space}/consolidate")["job"])
    print(f"without metadata: {result}; recall@10 {before:.3f} -> {score():.3f}")
    admin.post(f"/events/{result['event']}/undo")
    show_changes(admin, space, state)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds pairs-{different,support}.jsonl and recall-en.*")
    data = parser.parse_args().data
    with running() as installation:
        admin = installation.caller("admin")
        support = write_pairs(admin, "support", read_lines(data / "pairs-support.jsonl"))
        for group in ("surface", "paraphrase", "polarity", "value"):
            show(group, support, lambda pair: pair["why"] == group)  # noqa: B023
        show("distinct", support, lambda pair: pair["label"] == "distinct")
        show(
            "different (public)", write_pairs(admin, "different", read_lines(data / "pairs-different.jsonl"))
        )
        consolidate(installation, admin, data)
        consolidate_without_metadata(admin, data)


if __name__ == "__main__":
    main()
