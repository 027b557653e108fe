from itertools import permutations

import numpy as np
import pytest

from games.rules import Clue, CodeSpace, Variant, is_possible, score
from tests.thorough import THOROUGH

CODES = ["".join(digits) for digits in permutations("0123456789", 4)]
# Each meets every code, as secret and as guess. Between them, every digit stands in every place.
SAMPLE = CODES if THOROUGH else CODES[::97]


def test_4271_against_1234_is_one_bull_and_two_cows():
    clue = score("4271", "1234")

    assert (clue.bulls, clue.cows) == (1, 2)


def test_codes_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="same length"):
        score("1234", "12345")


def test_score_agrees_with_a_matrix_scorer():
    """The other scorer compares all 16 pairs of places: the diagonal is bulls, the rest cows."""
    digits = np.array([list(map(int, code)) for code in CODES])
    assert len({pair for code in SAMPLE for pair in enumerate(code)}) == 40
    for code in SAMPLE:
        matches = digits[:, :, None] == np.array(list(map(int, code)))
        bulls = matches.trace(axis1=1, axis2=2)
        cows = matches.sum(axis=(1, 2)) - bulls
        expected = list(zip(bulls.tolist(), cows.tolist(), strict=True))

        assert [score(code, guess) for guess in CODES] == expected
        assert [score(secret, code) for secret in CODES] == expected


@pytest.mark.parametrize("variant", Variant)
def test_the_possible_clues_are_exactly_those_that_codes_give(variant):
    space = CodeSpace(variant)
    secret = "east" if space.is_words else space.codes()[-1]
    given = {score(secret, guess) for guess in space.codes()}
    offered = [Clue(bulls, cows) for bulls in range(-1, 7) for cows in range(-1, 7)]

    assert {clue for clue in offered if is_possible(clue, space)} == given
