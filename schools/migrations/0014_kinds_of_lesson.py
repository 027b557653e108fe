import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models

OPTIONS = """variant leading_zero instant_win three_strikes repeat_loses_turn replay_draws by_hand
    casual turn_minutes"""


def take_rules_from_games(apps: Apps, schema_editor: object) -> None:
    """So that a class's next lesson offers the rules of its last. None had a clock of days."""
    lessons = apps.get_model("schools", "Lesson").objects
    pairings = apps.get_model("schools", "Pairing").objects
    latest = pairings.filter(lesson=models.OuterRef("pk")).order_by("-pk")
    lessons.update(turn_days=None)
    lessons.filter(models.Exists(latest)).update(
        **{name: models.Subquery(latest.values(f"game__{name}")[:1]) for name in OPTIONS.split()}
    )


class Migration(migrations.Migration):
    dependencies = [
        ("schools", "0013_homework"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClassGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("secret", models.CharField(max_length=5)),
                ("guesses", models.JSONField(blank=True, default=list)),
                ("lists_codes", models.BooleanField(default=False)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Idea",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=5)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="lesson",
            name="by_hand",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="casual",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="eases",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="grouping",
            field=models.CharField(
                choices=[
                    ("random", "At random"),
                    ("similar", "Similar ability"),
                    ("mixed", "Mixed ability"),
                ],
                default="random",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="lesson",
            name="instant_win",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="kind",
            field=models.CharField(
                choices=[
                    ("pairs", "Pairs or teams"),
                    ("class_game", "Whole-class game"),
                    ("race", "Race"),
                ],
                default="pairs",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="lesson",
            name="leading_zero",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="own_pace",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="repeat_loses_turn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="replay_draws",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="side_size",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="lesson",
            name="three_strikes",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="turn_days",
            field=models.PositiveSmallIntegerField(blank=True, default=3, null=True),
        ),
        migrations.AddField(
            model_name="lesson",
            name="turn_minutes",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="lesson",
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
        migrations.AddConstraint(
            model_name="lesson",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("turn_minutes", None),
                    models.Q(("turn_days", None), ("turn_minutes__in", (1, 2, 5))),
                    _connector="OR",
                ),
                name="lesson_has_days_or_minutes",
            ),
        ),
        migrations.AddField(
            model_name="classgame",
            name="lesson",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="class_games",
                to="schools.lesson",
            ),
        ),
        migrations.AddField(
            model_name="idea",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ideas",
                to="schools.classgame",
            ),
        ),
        migrations.AddField(
            model_name="idea",
            name="pupil",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="schools.pupil"
            ),
        ),
        migrations.AddConstraint(
            model_name="classgame",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)),
                fields=("lesson",),
                name="one_secret_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="idea",
            constraint=models.UniqueConstraint(fields=("game", "pupil"), name="one_idea_a_pupil"),
        ),
        migrations.RunPython(take_rules_from_games, migrations.RunPython.noop),
    ]
