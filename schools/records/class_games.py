"""The whole-class games in a school's export. A secret waits for the end of its game."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.wording.codes import clue_in_words, code_in_words
from schools.lessons.class_picture import picture_of
from schools.models import ClassGame, School


def sheet(school: School) -> Iterator[tuple[object, ...]]:
    yield _("Lesson"), _("Kind of code"), _("Secret"), _("Guesses"), _("Suggestions waiting")
    games = ClassGame.objects.filter(lesson__school_class__school=school)
    whole = games.select_related("lesson__school_class__school").prefetch_related("ideas__pupil")
    for game in whole:
        picture = picture_of(game)
        space = picture.space
        rows = (f"{code_in_words(guess, space)}: {clue_in_words(c)}" for guess, c in picture.rows)
        ideas = (
            f"{idea.pupil.name}: {code_in_words(idea.code, space)}" for idea in game.ideas.all()
        )
        yield (
            game.lesson_id,
            game.lesson.get_variant_display(),
            code_in_words(picture.secret, space),
            "; ".join(rows),
            "; ".join(ideas),
        )
