"""Records, named as their file names them, into rows with the API's fields."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any

from memory_admin.files.importing import cells, properties
from memory_admin.files.importing.columns import (
    CUSTOMER,
    KEYED,
    METADATA,
    REPLACED_BY,
    SHARED,
    SKIP,
    Columns,
    Plan,
    fold,
    may_name_owner,
)
from memory_admin.files.importing.owners import AGENT, APP, RUN, Owners
from memory_admin.files.importing.readers.jsonl import sendable
from memory_admin.files.importing.readers.table import EXPORT_COLUMN
from memory_admin.files.importing.rows import BadValue, Notice, Options, Rejection, Row, Rows, UnreadableFile
from memory_admin.files.importing.sources import Source
from memory_admin.files.importing.wording import gettext as _

MAX_COLUMNS = 200
MAX_PROPERTIES = 900  # The console posts a field for each, and Django takes 1,000.


@dataclass
class Column:
    name: str
    target: str | None
    example: Any
    is_extra: bool = False  # Nobody gave it a target, and it is safe to keep in metadata.


@dataclass
class Survey:
    """A pass over the whole file before any of it is written. It lists the columns that hold something,
    and the owners that rows name, so that the first row is judged by the last too."""

    rows: int = 0
    columns: dict[str, Column] = field(default_factory=dict)
    owners: Owners = field(default_factory=Owners)
    notices: list[str] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)  # Kept in metadata, in the rows where they have no target.

    def named(self, target: str | None) -> list[str]:
        return [column.name for column in self.columns.values() if column.target == target]


def survey(source: Source, options: Options) -> Survey:
    columns, found, unmatched = Columns(options.columns), Survey(), set()
    limit = MAX_PROPERTIES if source.is_notes else MAX_COLUMNS
    for record in source.records():
        if isinstance(record, Notice):
            found.notices.append(record.message)
            continue
        found.rows += 1
        if isinstance(record, Rejection):
            continue
        plan = _plan(record.fact, columns, source, options)
        found.owners.add(_scope_keys(record.fact, plan))
        for name, target in plan.items():
            if not _is_blank(value := record.fact[name]):
                column = found.columns.setdefault(name, Column(name, target, value))
                column.target = column.target or target
                if not target:
                    unmatched.add(name)
        if len(found.columns) > limit:
            raise UnreadableFile(_("The file has more than %d columns or fields.") % limit)
    if not found.rows:
        raise UnreadableFile(" ".join([_("The file holds no rows."), *found.notices]))
    _settle(found, unmatched, source)
    return found


def _plan(record: dict[str, Any], columns: Columns, source: Source, options: Options) -> Plan:
    plan = columns.plan(tuple(record))
    return properties.fitted(record, plan, options.dates) if source.is_notes else plan


def _settle(found: Survey, unmatched: Set[str], source: Source) -> None:
    """In a table any column might be the customer or the text, so the rest are extra only once those are known."""
    has_customer = found.owners.has_customer
    has_text = any(map(found.named, ("content", "relationship", "entity")))
    for column in (each for each in found.columns.values() if each.name in unmatched):
        if (source.is_notes or (has_customer and has_text)) and not may_name_owner(column.name, has_customer):
            found.extra.append(column.name)
            column.target, column.is_extra = column.target or METADATA, not column.target
        else:
            column.target = None


def _scope_keys(record: dict[str, Any], plan: Plan) -> set[str]:
    """Also of a row that will be rejected: it still shows that the file's rows have owners."""
    keys: set[str] = set()
    for name, target in plan.items():
        group, _dot, key = (target or "").partition(".")
        if group == "scope" and not _is_blank(record[name]):
            try:
                keys.update([key] if key else cells.labels(record[name]))
            except BadValue:
                keys.add(group)
    return keys | {RUN} if _is_of_a_run(record, plan, keys) else keys


def _is_of_a_run(record: dict[str, Any], plan: Plan, keys: Set[str]) -> bool:
    """In mem0, a memory with a run and no user is seen only in that run."""
    has_run = any(target == "run" and not _is_blank(record[name]) for name, target in plan.items())
    return "memory" in record and has_run and keys <= {AGENT, APP}


def rows(source: Source, options: Options, found: Survey) -> Rows:
    columns, extra = Columns(options.columns), dict.fromkeys(found.extra, METADATA)
    for record in source.records():
        if isinstance(record, Notice):
            continue
        if isinstance(record, Rejection):
            yield record
            continue
        matched = _plan(record.fact, columns, source, options)
        plan = {name: target or extra.get(name) for name, target in matched.items()}
        try:
            fact = _fact(record.fact, plan, options, found.owners)
        except BadValue as error:
            yield Rejection(record.line, str(error), f"{record.note} {error.quote}".strip())
        else:
            yield sendable(Row(record.line, fact, record.note))


def _fact(record: dict[str, Any], plan: Plan, options: Options, owners: Owners) -> dict[str, Any]:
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
    if EXPORT_COLUMN not in record:
        for key, label in fact.get("scope", {}).items():
            cells.check_label(key, label)
    if fact.pop("state", "live") != "live" and REPLACED_BY not in fact:
        raise BadValue(_("Its state is not live, and importing it would put it back in use."))
    if _is_of_a_run(record, plan, fact.get("scope", {}).keys()):
        fact["scope"] = fact.get("scope", {}) | {RUN: fact["run"]}
    if not (fact.pop(SHARED, False) or options.allow_shared):
        _require_owner(fact.get("scope", {}).keys(), record, plan, owners)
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


def _require_owner(keys: Set[str], record: dict[str, Any], plan: Plan, owners: Owners) -> None:
    scope_cells = [record[name] for name, target in plan.items() if (target or "").startswith("scope")]
    if scope_cells in ([{}], ["{}"]):
        return  # The shared scope, written out.
    missing = owners.missing(keys)
    if keys <= {AGENT} and (missing or _has_customer_column(record, plan)):
        raise BadValue(
            _(
                "The row has no owner, so everyone would see it. "
                "Fill that in, set “shared” to yes, or allow shared rows."
            )
        )
    if missing:
        raise BadValue(
            _(
                "The row lacks a scope label that other rows have, so more people would see it. "
                "Fill that in, set “shared” to yes, or allow shared rows."
            ),
            ", ".join(sorted(missing)),
        )


def _has_customer_column(record: dict[str, Any], plan: Plan) -> bool:
    """A "Customer" column is meant to be filled, even if no row has. mem0 writes null where there is no user."""
    names = (name for name, target in plan.items() if target == CUSTOMER and not KEYED.match(name))
    return any("memory" not in record or record[name] is not None for name in names)


def _as_entity(fact: dict[str, Any]) -> dict[str, Any]:
    """An entity has attributes where a fact has metadata and a date."""
    dated = {"observed_at": fact.pop("observed_at")} if "observed_at" in fact else {}
    attributes = dated | fact.pop(METADATA, {}) | fact.get("attributes", {})
    return fact | {"attributes": attributes}


def _is_blank(value: Any) -> bool:
    return value in (None, [], {}) or (isinstance(value, str) and not value.strip())
