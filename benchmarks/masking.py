"""How many secrets masking removes, and how fast: `python -m benchmarks.masking DATA_FOLDER`."""

import argparse
import re
import statistics
import time
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.installation import read_lines
from spaces.masking import mask, mask_turns

AWKWARD = {
    "digits": "7",
    "a@": "a@",
    "spaced digits": "1 ",
    "numbers": "card 12345, ",
    "number words": "one ",
    "passwords": "password is a1 ",
    "dots": "a.",
    "escapes": "\\n1",
}


def is_removed(secret: str, text: str, masked: str) -> bool:
    """Half a number is still a leak, so each of its longer groups of digits must be gone as well."""
    groups = re.findall(r"\d{4,}", secret)
    elsewhere = text.replace(secret, " ")
    return secret not in masked and all(masked.count(group) <= elsewhere.count(group) for group in groups)


def score(language: str, rows: list[dict[str, Any]]) -> None:
    removed: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for row in rows:
        masked = mask(row["text"])
        for secret in row["secrets"]:
            total[secret["type"]] += 1
            removed[secret["type"]] += is_removed(secret["text"], row["text"], masked)
    clean = [row["text"] for row in rows if not row["secrets"]]
    print(f"{language}: {removed.total()} of {total.total()} removed ({removed.total() / total.total():.1%})")
    print("   ", ", ".join(f"{kind} {removed[kind]}/{count}" for kind, count in sorted(total.items())))
    print(f"    {sum(mask(text) != text for text in clean)} of {len(clean)} texts without a secret changed")
    print(f"    median {statistics.median(seconds(row['text']) for row in rows) * 1e6:.0f} µs a text")


def score_calls(calls: list[dict[str, Any]]) -> None:
    removed = total = changed = clean = 0
    for call in calls:
        texts = [message["text"] for message in call["messages"]]
        masked = mask_turns(texts)
        total += len(call["secret"])
        removed += sum(secret.lower() not in "\n".join(masked).lower() for secret in call["secret"])
        clean += not call["secret"]
        changed += not call["secret"] and masked != texts
    print(f"calls: {removed} of {total} removed")
    print(f"    {changed} of {clean} calls without a secret changed")


def seconds(text: str) -> float:
    start = time.process_time()
    mask(text)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=["even", "odd"], help="only these rows, counted from 0")
    options = parser.parse_args()
    rows = read_lines(options.data / "masking.jsonl")
    if options.half:
        rows = rows[options.half == "odd" :: 2]
    for language in sorted({row["lang"] for row in rows}):
        score(language, [row for row in rows if row["lang"] == language])
    score_calls(read_lines(options.data / "calls.jsonl"))
    for name, unit in AWKWARD.items():
        short, long = (seconds(unit * (size // len(unit)) + "@") * 1e3 for size in (10_000, 100_000))
        print(f"{name}: {short:.1f} ms for 10,000 characters, {long:.1f} ms for 100,000")


if __name__ == "__main__":
    main()
