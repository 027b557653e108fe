"""What a lesson holds beyond its games."""

from django.utils.translation import gettext_lazy as _

from privacy.inventory.shapes import About, Holding, Table

IDEAS = Holding(
    about=About.PUPILS,
    title=_("Suggestions to the class"),
    what=_("The code that a pupil suggests for the next guess in a whole-class game."),
    why=_("So that the teacher can play a guess that the class has thought of."),
    who=_("The class sees the popular codes, with no names. The school's export has the name."),
    how_long=_("Until the teacher plays the next guess or ends the game."),
    tables=(Table("schools.Idea", whose="pupil__user", exported="pupil code", workings="game"),),
)
