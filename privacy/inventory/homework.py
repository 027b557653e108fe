"""Work that teachers set."""

from django.utils.translation import gettext_lazy as _

from privacy.inventory.shapes import About, Holding, Table

HOMEWORK = Holding(
    about=About.PUPILS,
    title=_("Homework"),
    what=_(
        "What work a pupil was set, their puzzles and games, when they opened and finished each,"
        " their wrong answers and the hints that they took."
    ),
    why=_("So that teachers can see who has done the work, and what to teach next."),
    who=_("The pupil and the school's teachers."),
    how_long=_("Until the pupil is erased, or the class is deleted."),
    left_out=_("A puzzle that is not solved yet, since it holds its answer."),
    tables=(
        Table("schools.Homework_pupils", whose="pupil__user", exported="homework pupil"),
        Table(
            "schools.Piece",
            whose="user",
            exported="homework user opened_at game puzzle wrong_answers hints solved_at",
        ),
    ),
)
