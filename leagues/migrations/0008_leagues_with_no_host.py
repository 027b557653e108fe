from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_drop_page_version"),
        ("leagues", "0007_minute_clocks"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="league",
            name="a_school_league_has_a_host_and_no_entry_link",
        ),
        migrations.AddField(
            model_name="league",
            name="teams_per_school",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddConstraint(
            model_name="league",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("join_token", None), ("kind", "school")),
                    models.Q(models.Q(("kind", "school"), _negated=True), ("host", None)),
                    _connector="OR",
                ),
                name="a_host_or_an_entry_link_suits_its_kind",
            ),
        ),
    ]
