from random import Random

import pytest

from games.rules import Clue
from games.solver import Level, next_guess
from games.solver.players import choose_guess
from games.solver.tree import perfect_guess
from tests.games.solver.playing import CLASSIC, LEADING_ZERO, guesses_needed, total

OPTIMA = [(CLASSIC, 4536, 23_283), (LEADING_ZERO, 5040, 26_274)]


@pytest.mark.parametrize(("space", "secrets", "optimum"), OPTIMA)
def test_every_secret_replayed_gives_the_optimal_total(space, secrets, optimum):
    needed = guesses_needed(lambda history: next_guess(history, space=space), space.codes())

    assert (needed.total(), total(needed), max(needed)) == (secrets, optimum, 7)


@pytest.mark.parametrize(("space", "secrets", "optimum"), OPTIMA)
def test_relabelled_play_is_just_as_good(space, secrets, optimum):
    random = Random(8)

    def relabelled(history):
        return space.read(choose_guess(space, Level.PERFECT, history, random))

    needed = guesses_needed(relabelled, space.codes())

    assert (needed.total(), total(needed), max(needed)) == (secrets, optimum, 7)


def test_openings_vary_between_games_and_never_use_zero():
    openings = {choose_guess(CLASSIC, Level.PERFECT, [], Random(seed)) for seed in range(30)}

    assert len(openings) > 25
    assert set("".join(openings)) == set("123456789")


def test_a_persons_own_opening_is_on_the_tree_unless_it_uses_zero():
    assert perfect_guess(CLASSIC, [("9753", Clue(0, 2))]) is not None
    assert perfect_guess(CLASSIC, [("9053", Clue(0, 2))]) is None
