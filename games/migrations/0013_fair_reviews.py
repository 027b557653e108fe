from fractions import Fraction

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def judge_again(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A review holds every figure that the new verdict needs, so the solver is not run."""
    reviews = apps.get_model("games", "Review").objects
    for pk in list(reviews.filter(clues_ignored__gt=0).values_list("pk", flat=True)):
        review = reviews.get(pk=pk)
        for step in review.analysis["steps"]:
            judgement, before = step["judgement"], step["before"]
            if not judgement or judgement["verdict"] != "ignored_clue":
                continue
            if min(judgement["expected_left"], step["after"]["count"]) <= Fraction(3, 4) * before:
                judgement["verdict"] = "test"
                review.clues_ignored -= 1
        review.save(update_fields=["analysis", "clues_ignored"])


class Migration(migrations.Migration):
    dependencies = [("games", "0012_minute_clocks")]

    operations = [migrations.RunPython(judge_again, migrations.RunPython.noop)]
