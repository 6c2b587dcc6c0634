"""Reads labelled conversations, in the format that `training/extraction/README.md` describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from runs.extraction.types import Message

ROLES: dict[str, Any] = {"a": "agent", "c": "customer", "t": "tool", "d": "document"}
TAG = re.compile(r"\[([a-z_]+)([\^+!]?)\]")
LINKS = {"": "none", "^": "answer", "+": "continuation", "!": "correction"}


@dataclass(frozen=True)
class Labelled:
    text: str
    label: str
    link: str


@dataclass(frozen=True)
class Example:
    messages: list[Message]
    clauses: list[list[Labelled]]  # Of each message.


def read_examples(folder: Path, pattern: str = "*.txt") -> Iterator[Example]:
    for path in sorted(folder.glob(pattern)):
        for block in re.split(r"\n\s*\n", path.read_text("utf-8")):
            lines = [line for line in block.splitlines() if line.strip() and not line.startswith("#")]
            clauses = [clauses_in(line) for line in lines]
            messages = [
                Message(ROLES[line[0]], " ".join(clause.text for clause in each))
                for line, each in zip(lines, clauses, strict=True)
            ]
            if messages:
                yield Example(messages, clauses)


def clauses_in(line: str) -> list[Labelled]:
    parts = TAG.split(line)[1:]
    return [
        Labelled(text.strip(), label, LINKS[mark])
        for label, mark, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]
