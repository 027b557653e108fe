from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def write_out_placed(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The mark "placed" never said where, so it becomes "in" and a line of the notes."""
    sides = apps.get_model("games", "Side").objects
    marked = sides.exclude(pad_marks={}).values_list("pk", "pad_marks")
    for pk in [pk for pk, marks in marked.iterator() if "placed" in marks.values()]:
        side = sides.get(pk=pk)
        placed = sorted(symbol for symbol, mark in side.pad_marks.items() if mark == "placed")
        line = f"Placed: {', '.join(placed).upper()}"
        side.pad_marks |= dict.fromkeys(placed, "in")
        side.pad_notes = f"{side.pad_notes}\n{line}" if side.pad_notes else line
        side.save(update_fields=["pad_marks", "pad_notes"])


class Migration(migrations.Migration):
    dependencies = [("games", "0014_smaller_games")]

    operations = [migrations.RunPython(write_out_placed, migrations.RunPython.noop)]
