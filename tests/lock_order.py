"""Every transaction of every test on PostgreSQL must take its row locks in one order.

Two transactions that keep to one order cannot deadlock, so no race has to be provoked. SQLite has
one lock, and Django sends it no FOR UPDATE to watch.
"""

import re
import traceback
from pathlib import Path

import pytest
from django.db import connection
from django.db.backends.signals import connection_created
from psycopg.pq import TransactionStatus

ORDER = [
    "schools_school",
    "accounts_user",
    "lobby_challenge",
    "leagues_league",
    "leagues_team",
    "games_calendar",
    "games_game",
]
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(\w+)"')
LOCKING_READ = re.compile(r" FOR (NO KEY )?UPDATE( OF [^()]*)?$")
ROOT = Path(__file__).parent.parent


class Watch:
    """A wrapper for one connection's queries. It adds what it dislikes to `faults`."""

    def __init__(self, faults, *, in_a_test_transaction):
        self.faults, self.held, self.last = faults, set(), None
        # Inside the transaction that wraps a test, a service's transaction is a savepoint.
        self.is_wrapped, self.savepoints = in_a_test_transaction, 0

    def __call__(self, execute, sql, params, many, context):
        database, cursor = context["connection"], context["cursor"].cursor
        in_a_service = self.savepoints > 0 if self.is_wrapped else not database.get_autocommit()
        self.savepoints += sql.startswith("SAVEPOINT") - sql.startswith("RELEASE SAVEPOINT")
        if not in_a_service or _is_idle(database):
            self.held, self.last = set(), None
        if not in_a_service:
            return execute(sql, params, many, context)
        write = WRITE.match(sql)
        table = write[2] if write else _locked_by(sql)
        if many or table not in ORDER:
            return execute(sql, params, many, context)
        if write and " RETURNING " not in sql:
            # A game's lock is the row of the first game in its series.
            key = "COALESCE(first_game_id, id)" if table == "games_game" else "id"
            sql += f" RETURNING {key}"
        result = execute(sql, params, many, context)
        names = [column.name for column in cursor.description]
        column = 0 if write else next(n for n, name in enumerate(names) if name in ("id", "pk"))
        rows = [(ORDER.index(table), row[column]) for row in cursor.fetchall()]
        if rows:
            cursor.scroll(0, mode="absolute")
        self._note(rows, write[1] if write else "SELECT")
        return result

    def _note(self, rows, verb):
        new = [row for row in dict.fromkeys(rows) if row not in self.held]
        self.held.update(new)
        if verb == "INSERT INTO":  # Nobody else can see these rows, or want them.
            return
        if verb != "SELECT" and len(new) > 1:
            self._complain(f"one statement locked several {ORDER[new[0][0]]} rows in no order")
            return
        for row in new:
            if self.last and row < self.last:
                self._complain(f"{_name(row)} was locked after {_name(self.last)}")
                return
            self.last = row

    def _complain(self, what):
        ours = [
            f"  {Path(frame.filename).relative_to(ROOT)}:{frame.lineno} in {frame.name}"
            for frame in traceback.extract_stack()
            if frame.filename.startswith(str(ROOT))
            and "site-packages" not in frame.filename
            and frame.filename != __file__
        ]
        if not any("/migrations/" in line for line in ours):  # Those run with the site stopped.
            self.faults.append("\n".join([f"Lock order: {what}", *ours]))


def _locked_by(sql):
    return re.search(r'SELECT (?:"|\* FROM )(\w+)', sql)[1] if LOCKING_READ.search(sql) else None


def _is_idle(database):
    return database.connection.info.transaction_status == TransactionStatus.IDLE


def _name(row):
    return f"{ORDER[row[0]]} {row[1]}"


@pytest.fixture(autouse=True)
def lock_faults(request):
    """What was out of order. The test fails unless it is empty at the end."""
    faults = []
    if connection.vendor != "postgresql" or request.node.get_closest_marker("unwatched"):
        yield faults
        return

    def watch(connection, is_wrapped=False, **_):
        if not any(isinstance(each, Watch) for each in connection.execute_wrappers):
            connection.execute_wrappers.insert(0, Watch(faults, in_a_test_transaction=is_wrapped))

    marker = request.node.get_closest_marker("django_db")
    commits = "transactional_db" in request.fixturenames
    watch(connection, is_wrapped=not (commits or (marker and marker.kwargs.get("transaction"))))
    connection_created.connect(watch)
    yield faults
    connection_created.disconnect(watch)
    connection.execute_wrappers.clear()
    if faults:
        pytest.fail(faults[0], pytrace=False)
