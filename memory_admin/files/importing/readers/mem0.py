"""The mem0 Platform keeps a retired memory, with the id of the one that took its place in `replaced_by`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from memory_admin.files.importing.columns import REPLACED_BY
from memory_admin.files.importing.rows import Records, Row


def read(records: Callable[[], Records]) -> Records:
    """Retired memories come last, and name their successor by its text, which is how the server finds it."""
    successors: dict[str, str] = {}
    for record in records():
        if isinstance(record, Row) and record.fact.get(REPLACED_BY):
            successors[str(record.fact.get("id"))] = str(record.fact[REPLACED_BY])
        else:
            yield record
    if not successors:
        return
    wanted = set(successors.values())
    memories = {
        str(row.fact.get("id")): row.fact for row in _rows(records) if str(row.fact.get("id")) in wanted
    }
    for row in _rows(records):
        if row.fact.get(REPLACED_BY):
            latest = _latest(str(row.fact[REPLACED_BY]), successors)
            text = _text_for(row.fact, memories.get(latest, {}))
            yield replace(row, fact=row.fact | {REPLACED_BY: text or latest})


def _rows(records: Callable[[], Records]) -> Iterator[Row]:
    return (record for record in records() if isinstance(record, Row))


def _latest(memory: str, successors: dict[str, str]) -> str:
    seen = set()
    while memory in successors and memory not in seen:
        seen.add(memory)
        memory = successors[memory]
    return memory


def _text_for(retired: dict[str, Any], successor: dict[str, Any]) -> Any:
    """A row is erased with its own customer, so it must not carry another's text."""
    return successor.get("memory") if successor.get("user_id") == retired.get("user_id") else None
