"""A table's rows as lines of JSON, which mean the same on SQLite and PostgreSQL."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import connection, models
from django.utils.duration import duration_iso_string

BATCH_SIZE = 1000


def as_text(value: object) -> str:
    """What `Field.to_python` reads back. Django's own encoder would cut off microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case UUID() | Decimal():
            return str(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


class StoredTable:
    def __init__(self, model: type[models.Model]) -> None:
        self._model = model
        self._fields = [field for field in model._meta.local_fields if not field.generated]
        # By name, because the order in which migrations add them is not fixed.
        self._fields.sort(key=lambda field: field.attname)
        self.name = model._meta.db_table
        self.columns = [str(field.column) for field in self._fields]

    def has_rows(self) -> bool:
        return self._model._base_manager.exists()

    def lines(self) -> Iterator[bytes]:
        """A batch at a time, by key, so that no table has to fit in memory."""
        names = (field.attname for field in self._fields)
        rows = self._model._base_manager.order_by("pk").values_list("pk", *names)
        encoder = json.JSONEncoder(default=as_text, separators=(",", ":"))
        batch = list(rows[:BATCH_SIZE])
        while batch:
            for _pk, *values in batch:
                yield encoder.encode(values).encode() + b"\n"
            batch = list(rows.filter(pk__gt=batch[-1][0])[:BATCH_SIZE])

    def read(self, line: bytes) -> list[Any]:
        values = zip(self._fields, json.loads(line), strict=True)
        return [None if value is None else field.to_python(value) for field, value in values]

    def insert(self, rows: Iterable[list[Any]]) -> None:
        """Not through the models, whose `auto_now` fields would replace what was stored."""
        quote = connection.ops.quote_name
        statement = (
            f"INSERT INTO {quote(self.name)} ({', '.join(map(quote, self.columns))})"
            f" VALUES ({', '.join(['%s'] * len(self.columns))})"
        )
        with connection.cursor() as cursor:
            prepared = (
                [
                    # In a column that cannot be NULL, None is JSON's own null.
                    None
                    if value is None and field.null
                    else field.get_db_prep_value(value, cursor.db)
                    for field, value in zip(self._fields, row, strict=True)
                ]
                for row in rows
            )
            while batch := list(islice(prepared, BATCH_SIZE)):
                cursor.executemany(statement, batch)

    def last_id(self) -> int | None:
        """The highest id ever given out. Links and mail keys may still name a deleted row's."""
        if not (key := self._model._meta.auto_field):
            return None
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(
                    "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                    [connection.ops.quote_name(self.name), key.column],
                )
            else:
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [self.name])
            counted = cursor.fetchone()[0]
        highest = self._model._base_manager.aggregate(id=models.Max("pk"))["id"]
        return max(counted or 0, highest or 0) or None

    def continue_after(self, last_id: int | None) -> None:
        if not (last_id and (key := self._model._meta.auto_field)):
            return
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [connection.ops.quote_name(self.name), key.column, last_id],
                )
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [self.name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [self.name, last_id])
