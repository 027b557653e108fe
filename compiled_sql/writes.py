"""Updates by primary key, whose SQL is simple enough to write directly."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from compiled_sql.preparing import prepared


def update_row(row: Model, changes: Mapping[str, Any]) -> None:
    """As `filter(pk=row.pk).update(**changes)`, for plain values: no expressions or models."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _statement(type(row), tuple(changes))
    values = zip(fields, [*changes.values(), row.pk], strict=True)
    with prepared(connection), connection.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(value, connection) for field, value in values])


@cache
def _statement(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Field[Any, Any]]]:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    by_name = {field.attname: field for field in meta.concrete_fields}
    fields = [*(by_name[name] for name in names), meta.pk]
    *settings, condition = (f"{quote(str(field.column))} = %s" for field in fields)
    return f"UPDATE {quote(meta.db_table)} SET {', '.join(settings)} WHERE {condition}", fields
