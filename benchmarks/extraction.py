"""Extraction quality through the HTTP API: `python -m benchmarks.extraction DATA_FOLDER`."""

import argparse
from collections import defaultdict
from pathlib import Path

from benchmarks.installation import read_lines, running


def has_any(content: str, words: list[str]) -> bool:
    return any(word.casefold() in content.casefold() for word in words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds conversations.jsonl")
    kept, junk = defaultdict(list), defaultdict(list)
    with running() as installation:
        admin = installation.caller("admin")
        admin.post("/spaces", slug="calls")
        admin.post("/agents", slug="desk", spaces=[{"space": "calls", "auto_remember": True}])
        for call in read_lines(parser.parse_args().data / "conversations.jsonl"):
            name = call["id"]
            admin.post("/conversations", id=name, agent="desk", customer=name, channel=call["channel"])
            admin.finish(
                admin.post(
                    f"/conversations/{name}/end", messages=call["messages"], ended_at=call["ended_at"]
                )["job"]
            )
            stored = [fact["content"] for fact in admin.items(f"/customers/{name}/memories")]
            for keep in call["keep"]:
                kept[call["lang"]].append(
                    any(all(has_any(each, group) for group in keep["words"]) for each in stored)
                )
            for never in call["never"]:
                junk[call["lang"]].append(any(has_any(each, never["words"]) for each in stored))
    for language, found in kept.items():
        print(
            f"{language}: {sum(found)} of {len(found)} `keep` found; {sum(junk[language])} of {len(junk[language])} `never` stored"
        )


if __name__ == "__main__":
    main()
