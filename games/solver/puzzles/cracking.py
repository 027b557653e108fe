"""The first kind of puzzle: here are the clues, what is the code?"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.rules import Clue, CodeSpace, score
from games.solver.history import BadHistory, LooseHistory, read_history
from games.solver.puzzles.arrangements import Arrangements, Codes
from games.solver.puzzles.drawing import LEVELS, Draw, check_level, draws
from games.solver.puzzles.grid import Layout
from games.solver.puzzles.hints import Hint, as_hints
from games.solver.puzzles.reasoning import looks_at, solution, solves

FEWEST_CLUES = 3
_GUESSES = 60  # To try on one secret.
# How often a guess is a small change to an earlier one, which invites comparing the two.
_SHARE_ALIKE = {1: 0, 2: 0.7, 3: 0}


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
    return next(
        Puzzle(space, clues)
        for draw in draws(space, "crack", level, seed)
        if (clues := _search(draw, level))
    )


def _search(draw: Draw, level: int) -> tuple[tuple[str, Clue], ...]:
    """Add clues until one code is left, and drop the spare ones. At another level, swap one."""
    layout, every_code = Layout(draw.space), Arrangements(draw.space, draw.symbols)
    most_clues = max(5, draw.space.length + 1)
    fitting: dict[str, Codes] = {}
    for _ in range(_GUESSES):
        if fitting and draw.random.random() < _SHARE_ALIKE[level]:
            guess = draw.guess_like(draw.random.choice(list(fitting)))
        else:
            guess = draw.guess()
        if guess == draw.secret or guess in fitting:
            continue
        fitting[guess] = every_code.fitting(guess, draw.clue_for(guess))
        if not every_code.fix_one_code(fitting.values()):
            continue
        for spare in list(fitting):
            if every_code.fix_one_code(fitting[other] for other in fitting if other != spare):
                del fitting[spare]
        clues = tuple((guess, draw.clue_for(guess)) for guess in fitting)
        if (
            FEWEST_CLUES <= len(clues) <= most_clues
            and (level == 1 or not every_code.fall_one_at_a_time(list(fitting.values())))
            and _is_at_level(layout, clues, level)
        ):
            return clues
        if fitting:
            del fitting[next(iter(fitting))]
    return ()


def _is_at_level(layout: Layout, clues: tuple[tuple[str, Clue], ...], level: int) -> bool:
    rows = layout.rows(clues)
    return (level == 1 or not solves(layout, rows, level - 1)) and solves(layout, rows, level)
