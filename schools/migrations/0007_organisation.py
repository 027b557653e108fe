from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("schools", "0006_team_names_are_due"), ("games", "0010_organisation")]

    operations = [migrations.RenameField("school", "panel", "organisation")]
