from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0014_appointed_organisers"),
    ]

    operations = [
        migrations.AlterField(
            model_name="league",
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
        migrations.AlterField(
            model_name="match",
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
