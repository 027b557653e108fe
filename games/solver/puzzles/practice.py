"""Quick counting practice: a code and a guess, to be given their clue."""

from dataclasses import dataclass

from games.rules import Clue, CodeSpace, score
from games.solver.puzzles.drawing import draws

_GUESSES = 12


@dataclass(frozen=True)
class CountQuestion:
    space: CodeSpace
    secret: str
    guess: str

    @property
    def clue(self) -> Clue:
        return score(self.secret, self.guess)


def new_count_question(space: CodeSpace, seed: int | str) -> CountQuestion:
    """It picks a clue and then a guess that gets it, or most answers would be one cow."""
    for draw in draws(space, "count", seed):
        guesses = [draw.guess() for _ in range(_GUESSES)]
        guesses.append(draw.guess_like(draw.guess_like(draw.secret)))
        if by_clue := {draw.clue_for(guess): guess for guess in guesses if guess != draw.secret}:
            break
    return CountQuestion(space, draw.secret, draw.random.choice(list(by_clue.values())))
