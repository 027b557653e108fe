"""The first kind of puzzle: here are the clues, what is the code?"""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

from games.rules import Clue, CodeSpace, score
from games.solver.history import BadHistory, LooseHistory, read_history
from games.solver.puzzles.drawing import (
    ATTEMPTS,
    LEVELS,
    NoPuzzle,
    check_level,
    dice,
    draw_secret,
    guesses_at,
)
from games.solver.puzzles.grid import Layout, Row
from games.solver.puzzles.hints import Hint, as_hints
from games.solver.puzzles.reasoning import looks_at, solution, solves

FEWEST_CLUES = 3
_DRAWS = 12  # Clues to try on one secret.
_CHOICE = 3  # Guesses that each is the best of. More would make every puzzle alike.


class BrokenClue(NamedTuple):
    """Why a code is not the answer: one of the guesses would have got another clue."""

    number: int  # From 1.
    guess: str
    clue: Clue
    would_get: Clue


@dataclass(frozen=True)
class Puzzle:
    """The clues are all there is to store: the hints and the answer follow from them."""

    space: CodeSpace
    clues: tuple[tuple[str, Clue], ...]

    @classmethod
    def from_clues(cls, space: CodeSpace, clues: LooseHistory) -> "Puzzle":
        """From `clues` as JSON gives them back. Leave out words blocked since they were made."""
        return cls(space, tuple(read_history(space, clues)))

    @cached_property
    def hints(self) -> tuple[Hint, ...]:
        """Each step from a blank grid to the whole code."""
        layout = Layout(self.space)
        steps = solution(layout, looks_at(layout, layout.rows(self.clues), max(LEVELS)))
        if not steps:
            raise BadHistory("These clues are not a puzzle: they do not lead to one code.")
        return as_hints(layout, layout.blank, steps)

    @property
    def answer(self) -> str:
        return "".join(symbol for _place, symbol in self.hints[-1].after.placed)

    def broken_by(self, code: str) -> BrokenClue | None:
        """The clue that most plainly rules this code out, or `None` for the answer."""
        broken = [
            BrokenClue(number, guess, clue, score(code, guess))
            for number, (guess, clue) in enumerate(self.clues, start=1)
            if score(code, guess) != clue
        ]
        # A wrong symbol is easier to see than a wrong place.
        return min(broken, key=lambda each: sum(each.clue) == sum(each.would_get), default=None)


def new_puzzle(space: CodeSpace, level: int, seed: int | str) -> Puzzle:
    """This level's methods solve it, the level below's do not, and every clue is needed."""
    check_level(level)
    random = dice("crack", space.variant, level, seed)
    for _ in range(ATTEMPTS):
        secret = draw_secret(space, random)
        guesses = _guesses_that_fix(space, secret, level, random)
        if FEWEST_CLUES <= len(guesses) <= most_clues(space):
            return Puzzle(space, tuple((guess, score(secret, guess)) for guess in guesses))
    raise NoPuzzle


def most_clues(space: CodeSpace) -> int:
    return max(5, space.length + 1)


def _guesses_that_fix(space: CodeSpace, secret: str, level: int, random: Random) -> list[str]:
    """Add clues that do not make it too easy, swapping old ones out, until it can be solved."""
    layout = Layout(space)
    guesses = guesses_at(space, secret, random)
    rows: dict[str, Row] = {}
    for number in range(_DRAWS):
        drawn = {guess: score(secret, guess) for guess in islice(guesses, _CHOICE)}
        for guess in sorted(drawn, key=lambda guess: -_how_telling(drawn[guess])):
            if guess == secret or guess in rows:
                continue
            row = layout.row(number, guess, drawn[guess])
            if not solves(layout, [*rows.values(), row], level - 1):
                rows[guess] = row
                break
        else:
            if rows:
                del rows[random.choice(list(rows))]
            continue
        if len(rows) >= FEWEST_CLUES and solves(layout, list(rows.values()), level):
            return _without_padding(layout, rows, level)
        if len(rows) > most_clues(space):
            del rows[random.choice(list(rows))]
    return []


def _how_telling(clue: Clue) -> int:
    """Roughly. No bulls and no cows rules out a whole guess, which is a good way in."""
    return 2 * clue.bulls + clue.cows or 4


def _without_padding(layout: Layout, rows: dict[str, Row], level: int) -> list[str]:
    for guess in rows:
        rest = {other: row for other, row in rows.items() if other != guess}
        if solves(layout, list(rest.values()), level):
            return _without_padding(layout, rest, level)
    return list(rows)
