from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_drop_mail_delay"),
        # These know the model by its old name.
        ("disputes", "0004_mark_replaced_rulings"),
        ("leagues", "0005_games_follow_their_fixtures"),
        ("schools", "0006_team_names_are_due"),
    ]

    operations = [
        migrations.RenameModel("Panel", "Organisation"),
        migrations.RenameField("organisation", "referees", "staff"),
        migrations.AlterField(
            "organisation",
            "staff",
            models.ManyToManyField(related_name="organisations", to=settings.AUTH_USER_MODEL),
        ),
        migrations.RenameField("game", "panel", "organisation"),
    ]
