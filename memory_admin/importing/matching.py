"""Records, named as their file names them, into rows with the API's fields."""

from dataclasses import dataclass, field
from typing import Any

from memory_admin.importing import cells
from memory_admin.importing.columns import CUSTOMER, KEYED, METADATA, SKIP, Columns, fold
from memory_admin.importing.readers.jsonl import sendable
from memory_admin.importing.rows import BadValue, Options, Rejection, Row, Rows, UnreadableFile
from memory_admin.importing.sources import Source
from memory_admin.importing.wording import gettext as _

MAX_COLUMNS = 200


@dataclass
class Column:
    name: str
    target: str | None
    example: Any


@dataclass
class Survey:
    """A pass over the whole file before any of it is written. It lists the columns that hold something."""

    rows: int = 0
    columns: dict[str, Column] = field(default_factory=dict)

    def named(self, target: str | None) -> list[str]:
        return [column.name for column in self.columns.values() if column.target == target]


def survey(source: Source, options: Options) -> Survey:
    columns, found = Columns(options.columns), Survey()
    for record in source.records():
        found.rows += 1
        if isinstance(record, Rejection):
            continue
        for name, target in columns.plan(tuple(record.fact)).items():
            if not _is_blank(value := record.fact[name]):
                column = found.columns.setdefault(name, Column(name, target, value))
                column.target = target and column.target
        if len(found.columns) > MAX_COLUMNS:
            raise UnreadableFile(_("The file has more than %d columns or fields.") % MAX_COLUMNS)
    if not found.rows:
        raise UnreadableFile(_("The file holds no rows."))
    return found


def rows(source: Source, options: Options) -> Rows:
    columns = Columns(options.columns)
    for record in source.records():
        if isinstance(record, Rejection):
            yield record
            continue
        try:
            fact = _fact(record.fact, columns.plan(tuple(record.fact)), options)
        except BadValue as error:
            yield Rejection(record.line, str(error), f"{record.note} {error.quote}".strip())
        else:
            yield sendable(Row(record.line, fact, record.note))


def _fact(record: dict[str, Any], plan: dict[str, str | None], options: Options) -> dict[str, Any]:
    fact: dict[str, Any] = {}
    for name, target in plan.items():
        if target == SKIP or _is_blank(record[name]):
            continue
        if target is None:
            raise BadValue(_("A column is not understood."), name)
        try:
            _put(fact, name, target, record[name], options.dates)
        except BadValue as error:
            raise BadValue(f"{target}: {error}", error.quote) from error
    if fact.pop("state", "live") != "live":
        raise BadValue(_("Its state is not live, and importing it would put it back in use."))
    if fact.get("scope", {}).keys() <= {"agent"}:
        _keep_private(fact, record, plan, options)
    return _as_entity(fact) if "entity" in fact else fact


def _put(fact: dict[str, Any], name: str, target: str, value: Any, date_order: str) -> None:
    group, _dot, key = target.partition(".")
    if group == "scope":
        given = {key: cells.text(value)} if key else cells.labels(value)
    elif group in (METADATA, "attributes"):
        is_whole = not key and fold(name) in (group, "메타데이터", "속성")
        given = cells.mapping(value) if is_whole else {key or name: value}
    else:
        group, given = "", {target: cells.convert(target, value, date_order)}
    into = fact.setdefault(group, {}) if group else fact
    if any(into.get(each, given[each]) != given[each] for each in given):
        raise BadValue(_("Two columns give different values."))
    into.update(given)


def _keep_private(
    fact: dict[str, Any], record: dict[str, Any], plan: dict[str, str | None], options: Options
) -> None:
    """For a row that is about to be shared with everyone, unless the file meant otherwise."""
    if "memory" in record and record.get("run_id") and "run" in fact:
        # In mem0, a memory with a run and no user is seen only in that run.
        fact["scope"] = fact.get("scope", {}) | {"run": fact["run"]}
        return
    # Our own spelling, `scope.customer`, is left empty on purpose; "Customer" by a merged cell or a slip.
    owners = (name for name, target in plan.items() if target == CUSTOMER and not KEYED.match(name))
    is_mem0 = "memory" in record
    if not options.allow_shared and any(not is_mem0 or record[name] is not None for name in owners):
        raise BadValue(
            _("The customer is empty, so everyone would see this. Fill it in, or allow shared rows.")
        )


def _as_entity(fact: dict[str, Any]) -> dict[str, Any]:
    """An entity has attributes where a fact has metadata and a date."""
    dated = {"observed_at": fact.pop("observed_at")} if "observed_at" in fact else {}
    attributes = dated | fact.pop(METADATA, {}) | fact.get("attributes", {})
    return fact | {"attributes": attributes}


def _is_blank(value: Any) -> bool:
    return value in (None, [], {}) or (isinstance(value, str) and not value.strip())
