"""Signs that the turns are not all against one secret, which would make any verdict wrong."""

from collections.abc import Iterator
from itertools import pairwise

from django.utils.translation import gettext as _

from puzzles.sheets.reader.asides import NEW_GAME
from puzzles.sheets.reader.turns import VariantReading
from puzzles.sheets.sheet import NumberedLine, ReadingProblem, UnreadableSheet


def refuse_a_second_game(reading: VariantReading, secrets: list[tuple[NumberedLine, str]]) -> None:
    signs = [
        *(line for line, secret in secrets if secret != secrets[0][1]),
        *_numbered_afresh(reading),
        *_other_players(reading),
        *_new_titles(reading),
        *_fresh_starts(reading),
        *_second_wins(reading),
    ]
    if signs:
        message = _("A second game or player starts here. Check one player's guesses at a time.")
        raise UnreadableSheet(ReadingProblem(message, min(signs)))


def _numbered_afresh(reading: VariantReading) -> Iterator[NumberedLine]:
    """The numbers go back to 1, or each is used twice as the players take turns."""
    labels = [written.label for written in reading.written]
    in_pairs = len(labels) > 3 and labels[:4] == [1, 1, 2, 2]
    for turn, (before, label) in zip(reading.turns[1:], pairwise(labels), strict=True):
        if label == 1 and (in_pairs or (before or 0) > 1):
            yield turn.line


def _other_players(reading: VariantReading) -> Iterator[NumberedLine]:
    first = next((written.player for written in reading.written if written.player), "")
    for turn, written in zip(reading.turns, reading.written, strict=True):
        # A row may leave out what the first row said: "Ann, game 1", then "Ann" alone.
        if not set(written.player.split()) <= set(first.split()):
            yield turn.line


def _new_titles(reading: VariantReading) -> Iterator[NumberedLine]:
    """Such as "Game 2" between two turns, unless it only repeats the top of the sheet."""
    if not reading.turns:
        return
    first, last = reading.turns[0].line, reading.turns[-1].line
    at_the_top = {entry.text for entry in reading.others if entry.line < first}
    for entry in reading.others:
        if (
            first < entry.line < last
            and entry.text not in at_the_top
            and NEW_GAME.match(entry.text)
        ):
            yield entry.line


def _fresh_starts(reading: VariantReading) -> Iterator[NumberedLine]:
    """After a win, turns that are set further apart than any before them."""
    usual_gap = 0
    for before, turn in pairwise(reading.turns):
        gap = turn.line.number - before.line.number
        if before in reading.wins and 0 < usual_gap < gap:
            yield turn.line
        usual_gap = max(usual_gap, gap)


def _second_wins(reading: VariantReading) -> Iterator[NumberedLine]:
    """After a win, more turns that lead to another code."""
    for win, later in pairwise(reading.wins):
        if later.guess != win.guess and later.number > win.number + 1:
            yield reading.turns[reading.turns.index(win) + 1].line
