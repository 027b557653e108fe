import secrets
from typing import Any

from django.db import migrations


def give_each_league_a_stage(apps: Any, schema_editor: Any) -> None:
    """A draft that has no divisions yet is left to follow the proposed format."""
    League, Stage, Matchday = (
        apps.get_model("leagues", name) for name in ("League", "Stage", "Matchday")
    )
    for league in League.objects.exclude(state="draft", divisions=None):
        stage = Stage.objects.create(league=league, number=1, kind="round_robin")
        Matchday.objects.filter(league=league).update(stage=stage)


def draw_lots(apps: Any, schema_editor: Any) -> None:
    """Adding the column gave every entry the same one."""
    Entry = apps.get_model("leagues", "Entry")
    entries = list(Entry.objects.only("pk"))
    for entry in entries:
        entry.lot = secrets.randbelow(10**9)
    Entry.objects.bulk_update(entries, ["lot"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0009_stages")]

    operations = [
        migrations.RunPython(give_each_league_a_stage, migrations.RunPython.noop),
        migrations.RunPython(draw_lots, migrations.RunPython.noop),
    ]
