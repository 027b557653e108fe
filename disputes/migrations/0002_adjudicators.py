from typing import Any

from django.db import migrations


def create_group(apps: Any, schema_editor: Any) -> None:
    # Django makes permissions only after every migration has run, which is too late for this.
    content_type, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(
        app_label="disputes", model="case"
    )
    permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
        content_type=content_type,
        codename="rule_on_case",
        defaults={"name": "Can rule on the site's cases"},
    )
    group, _ = apps.get_model("auth", "Group").objects.get_or_create(name="Adjudicators")
    group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("disputes", "0001_initial"),
    ]

    operations = [migrations.RunPython(create_group, migrations.RunPython.noop)]
