from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import Lower


def leave_addresses_with_their_owners(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model("accounts", "User").objects.annotate(address=Lower("email"))
    confirmed = users.filter(email_verified=True).values("address")
    users.filter(email_verified=False, address__in=confirmed).update(email="")


class Migration(migrations.Migration):
    """1.0 let an account go on holding an address after another had confirmed it."""

    dependencies = [("accounts", "0006_drop_cache_table")]

    operations = [
        migrations.RunPython(leave_addresses_with_their_owners, migrations.RunPython.noop)
    ]
