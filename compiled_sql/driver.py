"""Running a statement that will be run again, straight on the database's driver."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper


def run_statement(connection: BaseDatabaseWrapper, sql: str, values: Sequence[Any]) -> list[Any]:
    """Its rows, if any. While anything watches queries, it takes Django's usual way."""
    if connection.queries_logged or connection.execute_wrappers:
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            return cursor.fetchall() if cursor.description else []
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    connection.validate_no_broken_transaction()
    with connection.wrap_database_errors:
        run = _on_postgresql if connection.vendor == "postgresql" else _on_sqlite
        return run(connection.connection, sql, values)


def _on_postgresql(driver: Any, sql: str, values: Sequence[Any]) -> list[Any]:
    """Prepared, because a small query takes several times longer to plan than to run.

    Django's `server_side_binding` would allow that for all, but fails any with over 65,535 values.
    """
    from psycopg import Cursor  # Here, so that a site on SQLite does not load it.

    usual, driver.prepare_threshold = driver.prepare_threshold, 0  # Django turns preparing off.
    try:
        with Cursor(driver) as cursor:
            cursor.execute(sql, values)
            return cursor.fetchall() if cursor.rownumber is not None else []
    finally:
        driver.prepare_threshold = usual


def _on_sqlite(driver: Any, sql: str, values: Sequence[Any]) -> list[Any]:
    rows: list[Any] = driver.execute(_with_question_marks(sql, len(values)), values).fetchall()
    return rows


@cache
def _with_question_marks(sql: str, count: int) -> str:
    return sql % (("?",) * count)
