"""A note's properties are its writer's own: `type: book` or `state: Ohio` do not mean our fields."""

from typing import Any

from memory_admin.files.importing import cells
from memory_admin.files.importing.columns import METADATA, SHARED, SKIP, Plan
from memory_admin.files.importing.readers.notes import TITLE_CHARACTERS
from memory_admin.files.importing.rows import BadValue

STATES = ("live", "held", "excluded", "superseded", "expired", "consolidated")
TRIPLE = {"subject", "relationship", "object"}


def fitted(record: dict[str, Any], plan: Plan, date_order: str) -> Plan:
    """Leaves without a target each property whose value does not fit its field, or whose field is taken."""
    result: Plan = {}
    is_triple = set(plan.values()) >= TRIPLE
    for name, target in plan.items():
        if not target or target in (METADATA, SKIP, SHARED) or target.startswith(("scope", "metadata.")):
            result[name] = target
        else:
            is_free = target not in result.values() and (is_triple or target not in TRIPLE)
            result[name] = target if is_free and _fits(target, record[name], date_order) else None
    return result


def _fits(target: str, given: Any, date_order: str) -> bool:
    if target in ("expires_at", "ttl_seconds"):
        # One that cannot be read refuses its note, which would otherwise never expire.
        return not cells.PLACEHOLDER.search(str(given))
    try:
        value = cells.convert(target, given, date_order)
    except BadValue:
        return False
    match target:
        case "kind":
            return value in cells.KINDS.values()
        case "state":
            return value in STATES
        case "importance":
            return type(given) is not bool and isinstance(value, int | float) and 0 <= value <= 1
        case "summary" | "key":
            return isinstance(value, str) and len(value) <= TITLE_CHARACTERS
        case "run":
            return isinstance(value, str) and len(value) <= TITLE_CHARACTERS and "/" not in value
    return isinstance(value, str) and target in ("content", "observed_at", "quote", *TRIPLE)
