from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_fair_reviews"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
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
