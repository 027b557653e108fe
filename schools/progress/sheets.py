"""A class's progress as rows for a spreadsheet."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.models.options import VARIANT_NAMES
from schools.progress.figures import Figures, Progress
from schools.records.register_sheets import Rows


def progress(rows: Sequence[Progress]) -> Rows:
    """A row for each pupil and kind of code. A pupil who has done nothing has one too."""
    yield (
        *(_("Name"), _("School ID"), _("Kind of code"), _("Games"), _("Accuracy"), _("Change")),
        *(_("Guesses"), _("Clues missed"), _("Clues counted"), _("Miscounts")),
        *(_("Puzzles solved"), _("With no hint or wrong answer")),
    )
    for row in rows:
        for variant, figures in (row.by_variant or {"": Figures()}).items():
            yield (
                *(row.label, row.pupil.reference, str(VARIANT_NAMES.get(variant, ""))),
                *(len(figures.games), figures.accuracy, figures.change),
                *(figures.missed.out_of, figures.missed.times),
                *(figures.miscounted.out_of, figures.miscounted.times),
                *(figures.unaided.out_of, figures.unaided.times),
            )
