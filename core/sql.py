"""Plain SQL for the busiest pages, where building a query costs ten times more than running it.

Give each use a test that it agrees with the ORM.
"""

import json
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models

M = TypeVar("M", bound=models.Model)
Reader = tuple[str, type, Callable[[Any], Any]]

TIME: "models.DateTimeField[datetime, datetime]" = models.DateTimeField()


def select(sql: str, **parameters: object) -> list[dict[str, Any]]:
    """The rows by column name. `%(name)s` stands for a parameter."""
    with connection.cursor() as cursor:
        cursor.execute(sql, {name: _stored(value) for name, value in parameters.items()})
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, map(_read, row), strict=True)) for row in cursor.fetchall()]


def instances(model: type[M], sql: str, **parameters: object) -> list[M]:
    """From a query for all the model's columns. `raw()` would take twice as long."""
    names, readers = _columns_of(model)
    rows = select(sql, **parameters)
    for row in rows:
        for name, stored_as, read in readers:
            if isinstance(row[name], stored_as):
                row[name] = read(row[name])
    return [model.from_db(DEFAULT_DB_ALIAS, names, [row[name] for name in names]) for row in rows]


@cache
def _columns_of(model: type[models.Model]) -> tuple[list[str], list[Reader]]:
    """Its fields' names, and how to read those that a database may hand over in another type."""
    readers: list[Reader] = []
    for field in model._meta.fields:
        if isinstance(field, models.JSONField):
            readers.append((field.attname, str, json.loads))
        elif isinstance(field, models.DurationField):
            readers.append((field.attname, int, lambda number: timedelta(microseconds=number)))
    return [field.attname for field in model._meta.fields], readers


# SQLite keeps times in UTC, without their zone.
def _stored(value: Any) -> Any:
    return TIME.get_db_prep_value(value, connection) if isinstance(value, datetime) else value


def _read(value: Any) -> Any:
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
