"""The export's sheet of daily puzzles. It has no codes, since today's are still a secret."""

from django.utils.translation import gettext as _

from puzzles.models import DailyGame
from schools.models import School
from schools.records.play_sheets import Names
from schools.records.register_sheets import Rows, yes_or_no


def daily_puzzles(school: School) -> Rows:
    yield _("Date"), _("Pupil"), _("Guesses"), _("Cracked")
    names = Names(school)
    games = DailyGame.objects.filter(user__pupil__school=school).order_by("secret", "user")
    for game in games.select_related("secret", "user").iterator():
        cracked = yes_or_no(game.cracked_in is not None)
        yield game.secret_id, names.of(game.user), len(game.guesses), cracked
