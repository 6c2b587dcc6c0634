"""The MCP memory server's file: entities with observations, and relations between their names."""

from collections.abc import Callable, Iterator
from typing import Any

from memory_admin.files.importing.rows import Records, Rejection, Row
from memory_admin.files.importing.wording import gettext as _

UNTYPED = "thing"
OWN_FIELDS = {"type", "name", "entityType", "observations", "from", "to", "relationType"}


def is_part(record: dict[str, Any]) -> bool:
    return "entityType" in record or "relationType" in record


def read(records: Callable[[], Records]) -> Records:
    """Takes two passes, as a relation gives no types and may come before its entities."""
    types: dict[str, str] = {}
    for row in records():
        if isinstance(row, Row) and _has_text(row.fact, "name", "entityType"):
            types.setdefault(row.fact["name"], row.fact["entityType"].replace(":", " "))
    for row in records():
        if not isinstance(row, Row) or not is_part(row.fact):
            yield row
        elif parts := list(_parts(row.fact, types)):
            extra = {key: value for key, value in row.fact.items() if key not in OWN_FIELDS}
            yield from (Row(row.line, extra | part) for part in parts)
        else:
            cause = _(
                "An entity needs a name, an entityType and a list of observations; "
                "a relation needs from, to and relationType."
            )
            yield Rejection(row.line, cause)


def _parts(record: dict[str, Any], types: dict[str, str]) -> Iterator[dict[str, Any]]:
    def entity(name: str) -> str:
        return f"{types.get(name, UNTYPED)}:{name}"

    observations = record.get("observations") or []
    if _has_text(record, "from", "relationType", "to"):
        subject, object_ = entity(record["from"]), entity(record["to"])
        yield {"subject": subject, "relationship": record["relationType"], "object": object_}
    elif _has_text(record, "name") and isinstance(observations, list):
        name = record["name"]
        if all(isinstance(each, str) for each in observations):
            yield {"entity": entity(name), "name": name}
            # Without the name, what is observed of two people would fold into one fact.
            for each in filter(str.strip, observations):
                yield {"content": f"{name}: {each}", "metadata": {"entity": entity(name)}}


def _has_text(record: dict[str, Any], *keys: str) -> bool:
    return all(isinstance(record.get(key), str) and record[key].strip() for key in keys)
