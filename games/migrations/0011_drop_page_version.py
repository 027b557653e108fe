from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_organisation"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="side",
            name="version",
        ),
    ]
