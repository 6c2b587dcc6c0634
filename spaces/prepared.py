"""Prepared statements for the few queries on the path of a live call.

Building and planning an ORM query takes several times longer than running one of these.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Field, Model
from django.db.models.base import ModelState
from pydantic_core import to_json

M = TypeVar("M", bound=Model)


def rows(statement: str, values: Sequence[Any] | Mapping[str, Any]) -> list[tuple[Any, ...]]:
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        cursor.execute(statement, values, prepare=True, binary=True)
        return cursor.fetchall() if cursor.rownumber is not None else []


@cache
def names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def columns(model: type[Model]) -> str:
    """Every column, in the order that `instance` expects at the start of a row."""
    return ", ".join(f'{model._meta.db_table}."{name}"' for name in names(model))


def instance(model: type[M], row: Sequence[Any]) -> M:
    """Filled in as unpickling would. `from_db` takes five times as long, and a recall loads dozens."""
    loaded, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(loaded).update(zip(names(model), row, strict=False), _state=state)
    return loaded


def insert(new: Sequence[Model]) -> None:
    """`bulk_create`, as one statement for any number of rows. Either all of them have ids, or none."""
    statement, fields = insertion(type(new[0]), new[0].pk is not None)
    values = [{field.column: field.pre_save(row, add=True) for field in fields} for row in new]
    for row, (pk,) in zip(new, rows(statement, [to_json(values).decode()]), strict=True):
        row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


@cache
def insertion(model: type[Model], with_ids: bool) -> tuple[str, list[Field]]:
    fields = [
        field
        for field in model._meta.concrete_fields
        if not field.generated and (with_ids or not field.primary_key)
    ]
    table, listed = model._meta.db_table, ", ".join(f'"{field.column}"' for field in fields)
    source = f"json_populate_recordset(NULL::{table}, %s::json)"
    return f"INSERT INTO {table} ({listed}) SELECT {listed} FROM {source} RETURNING id", fields


def durability() -> str:
    """`synchronous_commit` for a read's bookkeeping: not worth a wait for the disk, unless it shares a transaction."""
    return "on" if connection.in_atomic_block else "off"
