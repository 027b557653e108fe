"""PostgreSQL takes several times longer to plan a small query than to run it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.backends.base.base import BaseDatabaseWrapper


@contextmanager
def prepared(connection: BaseDatabaseWrapper) -> Iterator[None]:
    """Have PostgreSQL keep the plans of the statements run inside. SQLite does so by itself.

    Django's `server_side_binding` would do it for all, but fails any with over 65,535 values.
    """
    # Django's query log would show a prepared statement as None.
    if connection.vendor != "postgresql" or connection.queries_logged:
        yield
        return
    # Here, so that a site on SQLite does not load psycopg.
    from django.db.backends.postgresql import base

    connection.close_if_health_check_failed()
    connection.ensure_connection()
    driver = connection.connection
    usual = driver.cursor_factory, driver.prepare_threshold
    driver.cursor_factory = base.ServerBindingCursor  # type: ignore[attr-defined]
    driver.prepare_threshold = 0
    try:
        yield
    finally:
        driver.cursor_factory, driver.prepare_threshold = usual
