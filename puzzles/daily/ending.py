"""What follows a finished puzzle: its review, the perfect player's game and a result to share."""

from datetime import date
from functools import lru_cache

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.pictures import PicturedTurn, Sheet
from games.practice.trial import SPACE
from games.review.page import ReviewedSheet, reviewed_sheet
from games.rules import score
from games.solver import next_guess
from games.solver.findings import Analysis, Attempt
from games.solver.history import History
from notifications.letters import absolute_url
from puzzles.models import DailyGame


def review_of(game: DailyGame) -> ReviewedSheet:
    rows = [
        PicturedTurn(number, number, guess, clue, None, lost=False, counted_by_hand=False)
        for number, (guess, clue) in enumerate(game.history, start=1)
    ]
    sheet = Sheet(_("Your guesses"), is_team=False, moves_first=True, rows=rows, secret="")
    analysis = _analyse(tuple(Attempt(guess, clue) for guess, clue in game.history))
    return reviewed_sheet(sheet, game.secret.code, SPACE, analysis)


@lru_cache(maxsize=64)  # Not stored, since it would be many times the size of a visitor's row.
def _analyse(sheet: tuple[Attempt, ...]) -> Analysis:
    from games.solver.analysis import analyse  # Loads numpy.

    return analyse(SPACE, sheet)


def perfect_game(secret: str) -> History:
    history: History = []
    while not history or history[-1][0] != secret:
        guess = next_guess(history)
        history = [*history, (guess, score(secret, guess))]
    return history


def words_to_share(day: date, cracked_in: int | None, streak: int) -> str:
    """It is told nothing of the secret. Even the perfect player's count would narrow it down."""
    lines = [_("Bulls and Cows, %(day)s") % {"day": date_format(day, "j M Y")}]
    if cracked_in:
        lines.append(
            ngettext("Cracked in %d guess", "Cracked in %d guesses", cracked_in) % cracked_in
        )
    else:
        lines.append(_("Not cracked"))
    if streak > 1:
        lines.append(_("%d days in a row") % streak)
    return "\n".join([*lines, absolute_url(reverse("puzzles:daily"))])
