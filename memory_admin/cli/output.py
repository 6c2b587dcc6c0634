"""Tables for people and JSON for programs. Stored text is shown, and never obeyed by the terminal."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from itertools import chain
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table
from rich.text import Text

Columns = Mapping[str, Callable[[dict[str, Any]], object]]

# Control codes other than tab and newline, overrides of the writing direction, and lone surrogates.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# A row that goes to a pipe stays on one line, for grep.
PIPE_WIDTH = 1_000_000


def printable(text: str) -> str:
    # The escape is JSON's, so JSON text passes through here with its meaning unchanged.
    return UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def say(text: str, *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


@contextmanager
def progress(title: str) -> Iterator[Callable[[int, int], None]]:
    """A bar, on a terminal only. Tell it how much is done, and of what total if that is known."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)


def report(answer: dict[str, Any], sentence: str, as_json: bool) -> None:
    """The result of one change, with the event that would undo it."""
    if as_json:
        click.echo(_json(answer))
    elif answer.get("event") is None:
        say(sentence)
    else:
        say(f"{sentence} To undo: memory-admin undo {answer['event']}")


def show(pages: Iterable[list[dict[str, Any]]], columns: Columns, as_json: bool, *, empty: str) -> None:
    """Print each page as it arrives, so that a list of any length starts at once."""
    if as_json:
        stream_json("items", chain.from_iterable(pages))
        return
    shown = False
    for page in filter(None, pages):
        _print_table(page, columns, header=not shown)
        shown = True
    if not shown:
        say(empty, err=True)


def stream_json(name: str, items: Iterable[object], **fields: object) -> None:
    """Print an object of `fields` and one list, without holding the list in memory."""
    items = iter(items)
    first = next(items, None)
    click.echo(_json({**fields, name: []}).removesuffix(b"]}"), nl=False)
    if first is not None:
        click.echo(_json(first), nl=False)
    for item in items:
        click.echo(b", " + _json(item), nl=False)
    click.echo(b"]}")


def pairs(mapping: Mapping[str, object]) -> str:
    return " ".join(
        f"{key}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for key, value in mapping.items()
    )


def local_time(timestamp: str) -> str:
    return f"{datetime.fromisoformat(timestamp).astimezone():%Y-%m-%d %H:%M}"


def _json(value: object) -> bytes:
    return printable(json.dumps(value, ensure_ascii=False)).encode()


def _print_table(items: list[dict[str, Any]], columns: Columns, *, header: bool) -> None:
    console = Console()
    headings = (Column(heading, overflow="fold", min_width=len(heading)) for heading in columns)
    table = Table(*headings, box=None, pad_edge=False, show_header=header)
    for item in items:
        table.add_row(*(Text(" ".join(printable(str(cell(item))).split())) for cell in columns.values()))
    if console.is_terminal:
        console.print(table)
        return
    console.width = PIPE_WIDTH
    with console.capture() as capture:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in capture.get().splitlines()))
