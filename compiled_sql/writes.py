"""Writes to one row, whose SQL is simple enough to write directly."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from compiled_sql.driver import run_statement


def update_row(row: Model, changes: Mapping[str, Any]) -> None:
    """As `filter(pk=row.pk).update(**changes)`, for plain values: no expressions or models."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(row), tuple(changes))
    values = zip(fields, [*changes.values(), row.pk], strict=True)
    prepared = [field.get_db_prep_save(value, connection) for field, value in values]
    run_statement(connection, sql, prepared)


def insert_unless_there(row: Model) -> None:
    """As `bulk_create([row], ignore_conflicts=True)`, for plain values and an automatic key."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insertion(type(row))
    prepared = [field.get_db_prep_save(field.pre_save(row, True), connection) for field in fields]
    run_statement(connection, sql, prepared)


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Field[Any, Any]]]:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    by_name = {field.attname: field for field in meta.concrete_fields}
    fields = [*(by_name[name] for name in names), meta.pk]
    *settings, condition = (f"{quote(str(field.column))} = %s" for field in fields)
    return f"UPDATE {quote(meta.db_table)} SET {', '.join(settings)} WHERE {condition}", fields


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Field[Any, Any]]]:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    values = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({values}) ON CONFLICT DO NOTHING"
    return sql, fields
