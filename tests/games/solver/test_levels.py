from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean

import pytest

from games.solver import Level, next_guess, search
from games.solver.codebook import codebook
from games.solver.search import PAIR_CAP, guesses_to_weigh, survey
from tests.games.solver.playing import (
    CLASSIC,
    FIVE_DIGITS,
    SPACES,
    WORDS,
    codes_that_fit,
    guesses_needed,
    history_of,
    play,
    total,
)


@pytest.mark.parametrize(
    ("level", "games", "low", "high"),
    [(Level.EASY, 150, 9, 12), (Level.MEDIUM, 200, 6.5, 7.5), (Level.STRONG, 80, 5, 5.4)],
)
def test_mean_guesses_in_the_classic_game(level, games, low, high):
    random = Random(1)

    mean = fmean(len(play(CLASSIC, level, CLASSIC.pick(random), random)) for _ in range(games))

    assert low <= mean <= high


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("space", SPACES)
def test_every_level_finishes_every_variant_with_legal_new_guesses(space, level):
    random = Random(2)

    guesses = [guess for guess, _ in play(space, level, random.choice(space.codes()), random)]

    assert len(set(guesses)) == len(guesses) <= 20
    assert [space.read(guess) for guess in guesses] == guesses


@pytest.mark.parametrize("level", Level)
def test_blocked_words_are_never_guessed_and_a_rare_secret_still_falls(level):
    space = replace(WORDS, blocked_words=frozenset(WORDS.everyday_codes()[::2]))
    secret = next(word for word in space.codes() if word not in WORDS.everyday_codes())

    guesses = [guess for guess, _ in play(space, level, secret, Random(3))]

    assert guesses[0] in space.everyday_codes()
    assert not space.blocked_words & set(guesses)


def test_looking_further_finishes_five_digit_games_sooner_than_entropy_alone(monkeypatch):
    history = history_of("13256", ["12345", "13467"])
    secrets = codes_that_fit(FIVE_DIGITS, history)

    def guesses_in_all():
        return total(guesses_needed(partial(next_guess, space=FIVE_DIGITS), secrets, history))

    looking_further = guesses_in_all()
    monkeypatch.setattr(search, "SHORTLIST", 1)

    assert (looking_further, guesses_in_all()) == (277, 279)


def test_a_five_digit_move_scores_no_more_pairs_than_the_cap():
    book = codebook(FIVE_DIGITS)
    history = history_of("56712", ["12345"])
    left = book.left_after(history)
    pool = guesses_to_weigh(book, history, left)

    found = survey(book, left, pool, book.all.astype(float))

    assert len(found.guesses) * len(left) <= PAIR_CAP < len(pool) * len(left)
    assert not found.is_complete
