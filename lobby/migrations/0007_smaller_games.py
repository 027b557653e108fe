from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0006_cancel_suspended_players_challenges"),
    ]

    operations = [
        migrations.AlterField(
            model_name="challenge",
            name="variant",
            field=models.CharField(
                choices=[
                    ("three_pictures", "Three pictures"),
                    ("four_pictures", "Four pictures"),
                    ("three_digits", "Three digits"),
                    ("classic", "Classic"),
                    ("five_digits", "Five digits"),
                    ("words", "Words"),
                ],
                default="classic",
                max_length=16,
            ),
        ),
    ]
