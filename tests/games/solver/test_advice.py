from random import Random

import pytest

from games.solver import next_guess
from games.solver.advice import good_guess
from games.solver.analysis import analyse
from games.solver.findings import Attempt
from tests.games.solver.playing import CLASSIC, FIVE_DIGITS, WORDS, history_of


@pytest.mark.parametrize(("space", "games"), [(CLASSIC, 10), (WORDS, 10), (FIVE_DIGITS, 1)])
def test_following_the_hints_wins_with_everyday_codes_and_is_never_faulted(space, games):
    random = Random(1)
    for _ in range(games):
        secret, history = space.pick(random), []
        while secret not in dict(history):
            assert len(history) < 12
            history += history_of(secret, [good_guess(space, history)])

        assert dict(history).keys() <= set(space.everyday_codes())
        assert analyse(space, [Attempt(*turn) for turn in history]).clues_ignored == 0


@pytest.mark.parametrize(
    ("guesses", "strongest", "advised"),
    [(["sale", "post"], "sign", "lion"), (["sale", "post", "sign", "tear"], "bloc", "blow")],
)
def test_a_word_that_would_be_faulted_or_is_rare_gives_way(guesses, strongest, advised):
    history = history_of("blow", guesses)

    assert next_guess(history, space=WORDS) == strongest
    assert good_guess(WORDS, history) == advised
