"""The tables that a set of migrations makes.

A backup names its migrations and is read through the models as they were then. So it needs no
list of models, and a later release can load it and migrate on from there.
"""

from collections.abc import Collection
from functools import cache
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from ops.backups.errors import BackupError
from ops.backups.tables import StoredTable

Migration = tuple[str, str]
"""An app's label and a migration's name."""


@cache
def known() -> frozenset[Migration]:
    return frozenset(MigrationLoader(None).graph.nodes)


def applied() -> set[Migration]:
    migrations = set(MigrationRecorder(connection).applied_migrations())
    if unknown := migrations - known():
        raise BackupError(
            f"The database belongs to a newer release: it has the migration"
            f" {'.'.join(min(unknown))}. Install that release, or restore a backup into an empty"
            " database."
        )
    return migrations


def pending() -> frozenset[Migration]:
    return known() - applied()


def tables_of(migrations: Collection[Migration]) -> list[StoredTable]:
    return list(_tables_of(frozenset(migrations)))


@cache
def _tables_of(migrations: frozenset[Migration]) -> list[StoredTable]:
    """Building the models is slow, and a restore asks for the same ones several times."""
    state = MigrationLoader(None).project_state(sorted(migrations))
    models = state.apps.get_models(include_auto_created=True)
    stored = [
        StoredTable(model) for model in models if model._meta.managed and not model._meta.proxy
    ]
    return sorted(stored, key=lambda table: table.name)


def drop(migrations: Collection[Migration]) -> None:
    """Remove the site's tables, and leave any others that share the database."""
    names = [table.name for table in tables_of(migrations)]
    names.append(MigrationRecorder.Migration._meta.db_table)
    quoted = [connection.ops.quote_name(name) for name in names]
    # PostgreSQL drops tables that refer to each other only together; SQLite, only one at a time.
    groups = [", ".join(quoted)] if connection.vendor == "postgresql" else quoted
    with connection.cursor() as cursor:
        for group in groups:
            cursor.execute(f"DROP TABLE IF EXISTS {group}")


def migrate_to(migrations: Collection[Migration]) -> None:
    """Apply those that are missing, inside the caller's transaction."""

    def settle(*progress: Any) -> None:
        # PostgreSQL will not alter a table while checks of its foreign keys are pending.
        if connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    targets = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(targets)
        if (migration.app_label, migration.name) in migrations
    ]
    executor.migrate(targets, plan=plan)


def bring_up_to_date() -> None:
    migrate_to(known())
    # Nothing is left to apply, but the command also gives new models their permissions.
    call_command("migrate", interactive=False, verbosity=0)
