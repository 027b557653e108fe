"""Plain SQL for the busiest pages, where building a query costs ten times more than running it.

Give each use a test that it agrees with the ORM.
"""

from datetime import UTC, datetime
from typing import Any

from django.db import connection, models


def select(sql: str, **parameters: object) -> list[dict[str, Any]]:
    """The rows by column name. `%(name)s` stands for a parameter."""
    with connection.cursor() as cursor:
        cursor.execute(sql, {name: _stored(value) for name, value in parameters.items()})
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, map(_read, row), strict=True)) for row in cursor.fetchall()]


# SQLite keeps times in UTC, without their zone.
def _stored(value: Any) -> Any:
    if isinstance(value, datetime):
        return models.DateTimeField().get_db_prep_value(value, connection)
    return value


def _read(value: Any) -> Any:
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
