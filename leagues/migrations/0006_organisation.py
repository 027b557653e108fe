from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leagues", "0005_games_follow_their_fixtures"), ("games", "0010_organisation")]

    operations = [
        migrations.RenameField("league", "panel", "organisation"),
        migrations.RenameField("match", "panel", "organisation"),
    ]
