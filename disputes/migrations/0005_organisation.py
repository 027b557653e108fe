from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("disputes", "0004_mark_replaced_rulings"), ("games", "0010_organisation")]

    operations = [migrations.RenameField("case", "panel", "organisation")]
