from django.apps.registry import Apps
from django.core.management import call_command
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def create_cache_table(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    call_command("createcachetable", "cache", database=schema_editor.connection.alias, verbosity=0)


class Migration(migrations.Migration):
    """Sign-in limits are counted in the database cache, so `migrate` alone must provide it."""

    dependencies = [("accounts", "0002_setuptoken")]

    operations = [migrations.RunPython(create_cache_table, migrations.RunPython.noop)]
