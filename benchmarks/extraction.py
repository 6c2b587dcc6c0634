"""Extraction quality through the HTTP API: `python -m benchmarks.extraction DATA_FOLDER`."""

import argparse
from collections import defaultdict
from pathlib import Path
from typing import Any
from uuid import uuid4

from benchmarks.installation import Caller, read_lines, running

Row = dict[str, Any]


def has_any(content: str, words: list[str]) -> bool:
    return any(word.casefold() in content.casefold() for word in words)


def stored_from(admin: Caller, rows: list[Row]) -> list[tuple[list[str], Row]]:
    """For each conversation, the content of its facts, and the conversation as the API shows it."""
    names, jobs = [uuid4().hex for _row in rows], []
    for name, row in zip(names, rows, strict=True):
        admin.post("/conversations", id=name, agent="desk", customer=name, channel="phone")
        ending = {field: row[field] for field in ("messages", "ended_at") if field in row}
        jobs.append(admin.post(f"/conversations/{name}/end", **ending)["job"])
    for job in jobs:
        admin.finish(job)
    runs = [admin.call("GET", f"/conversations/{name}") for name in names]
    return [([write["content"] for write in run["trace"]["writes"]], run) for run in runs]


def score_labelled(admin: Caller, title: str, rows: list[Row]) -> None:
    kept, junk, misleading = [], [], 0
    for row, (stored, _run) in zip(rows, stored_from(admin, rows), strict=True):
        for keep in row.get("keep", []):
            kept.append(any(all(has_any(each, group) for group in keep["words"]) for each in stored))
        junk += [any(has_any(each, never["words"]) for each in stored) for never in row.get("never", [])]
        for rule in row.get("together", []):
            misleading += any(
                has_any(each, rule["with"]) and not has_any(each, rule["also"]) for each in stored
            )
    print(
        f"{title}: {sum(kept)} of {len(kept)} kept; {sum(junk)} of {len(junk)} junk stored; {misleading} misleading"
    )


def score_turns(admin: Caller, rows: list[Row]) -> None:
    for row in rows:
        row["messages"] = [
            {"role": role, "text": row[field]} for role, field in (("agent", "agent"), ("customer", "text"))
        ]
    results = defaultdict(list)
    for row, (stored, run) in zip(rows, stored_from(admin, rows), strict=True):
        results[row["lang"], "facts" if row["keep"] else "idle turns"].append(
            len(stored) > bool(run["summary"])
        )
    for (language, kind), each in results.items():
        print(f"{language} {kind}: {sum(each)} of {len(each)} stored ({sum(each) / len(each):.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="holds calls, conversations, turns-public and conversations-public"
    )
    parser.add_argument("--all", action="store_true", help="also the even rows, which development saw")
    options = parser.parse_args()
    unseen = slice(None) if options.all else slice(1, None, 2)
    with running() as installation:
        admin = installation.caller("admin")
        admin.post("/spaces", slug="calls")
        admin.post("/agents", slug="desk", spaces=[{"space": "calls", "auto_remember": True}])
        score_labelled(admin, "calls", read_lines(options.data / "calls.jsonl"))
        score_labelled(admin, "conversations", read_lines(options.data / "conversations.jsonl")[unseen])
        score_turns(admin, read_lines(options.data / "turns-public.jsonl")[unseen])
        public = read_lines(options.data / "conversations-public.jsonl")[unseen]
        for row, (stored, _run) in zip(public, stored_from(admin, public), strict=True):
            print(row["id"], *(f"    {each!r}" for each in stored), sep="\n")


if __name__ == "__main__":
    main()
