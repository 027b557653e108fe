"""Weighing guesses by how they split the codes left, within a cap on the work."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules import Variant
from games.solver.codebook import Codebook, Codes
from games.solver.history import History
from games.solver.lookahead import guesses_to_finish

# Pairs of guess and secret scored for one move. Only five digits ever needs more.
PAIR_CAP = 10_000_000
# With five digits, up to this many of the most telling guesses are each tried with this many
# follow-ups, within a cap of their own.
SHORTLIST, FOLLOW_UPS, FOLLOW_UP_CAP = 40, 400, 6_000_000
# A set this small is nearly always split into ones and twos, which leaves nothing to plan.
TOO_FEW_TO_PLAN = 10


class Survey(NamedTuple):
    """The guesses that were weighed, with a cost for each: the lower, the better."""

    guesses: Codes
    costs: NDArray[np.float64]
    fits: NDArray[np.bool_]
    is_complete: bool


def most_telling_guess(
    book: Codebook, history: History, left: Codes, random: Random | None = None
) -> str:
    """The guess whose clue has the most entropy, favouring one that could be the secret."""
    pool = guesses_to_weigh(book, history, left, random)
    if book.space.is_words:
        pool = _plain_words(book, left)
    sizes = np.arange(len(left) + 1, dtype=np.float64)
    found = survey(book, left, pool, sizes * np.log2(sizes + 1))
    if book.space.variant == Variant.FIVE_DIGITS:
        found = _look_further(book, left, found)
    return book.names[best_of(book, found, random)]


def survey(
    book: Codebook, left: Codes, pool: Codes, part_cost: NDArray[np.float64], cap: int = PAIR_CAP
) -> Survey:
    """Add up `part_cost[size]` over the parts that each guess splits `left` into.

    A crack leaves nothing, so it costs nothing.
    """
    guesses = _sample(pool, left, max(2, cap // len(left)))
    costs = [part_cost[sizes[:, :-1]].sum(axis=1) for sizes in book.splits(left, guesses)]
    # Rounding lets equal splits tie, whatever order their parts were added in.
    rounded = np.concatenate(costs).round(6)
    return Survey(guesses, rounded, np.isin(guesses, left), len(guesses) == len(pool))


def best_of(book: Codebook, found: Survey, random: Random | None = None) -> int:
    tied = found.costs == found.costs.min()
    for preferred in (found.fits, book.is_everyday[found.guesses]):
        if (tied & preferred).any():
            tied &= preferred
    choices = found.guesses[tied]
    return int(choices[random.randrange(len(choices)) if random else 0])


def guesses_to_weigh(
    book: Codebook, history: History, left: Codes, random: Random | None = None
) -> Codes:
    """One guess from each family that splits `left` alike.

    Digits that are ruled out can stand in for each other, and so can digits not yet played.
    """
    space = book.space
    if len(left) <= 2:
        return left  # Nothing beats trying one of them.
    if not space.is_digits:
        return book.all
    digits = set(range(0 if space.leading_zero else 1, 10))
    absent = digits - set(np.flatnonzero(book.tally(left).any(axis=0)).tolist())
    unplayed = digits - absent - {int(digit) for guess, _ in history for digit in guess}
    keep = np.ones(len(book.all), dtype=np.bool_)
    for family in (sorted(absent), sorted(unplayed)):
        if random:
            random.shuffle(family)
        rank_of = np.zeros(10, dtype=np.uint8)
        rank_of[family] = np.arange(1, len(family) + 1)
        seen = np.zeros(len(book.all), dtype=np.uint8)
        for ranks in rank_of[book.symbols.T]:
            seen += ranks > 0
            keep &= (ranks == 0) | (ranks == seen)
    return book.all[keep]


def _look_further(book: Codebook, left: Codes, found: Survey) -> Survey:
    """The most telling guesses, weighed again by what could follow each."""
    count = min(SHORTLIST, FOLLOW_UP_CAP // (FOLLOW_UPS * len(left)))
    if len(left) <= TOO_FEW_TO_PLAN or count < 2:
        return found
    ranked = np.argsort(found.costs, kind="stable")
    firsts = found.guesses[ranked[:count]]
    promising = np.union1d(left, found.guesses[ranked[: len(ranked) // 3]])
    costs = guesses_to_finish(book, left, firsts, _sample(promising, left, FOLLOW_UPS))
    return Survey(firsts, costs, found.fits[ranked[:count]], is_complete=False)


def _plain_words(book: Codebook, left: Codes) -> Codes:
    """Everyday words, and a rare one only when the secret may well be that word."""
    if len(left) > 10 and book.is_everyday[left].any():
        return np.flatnonzero(book.is_everyday)
    return np.flatnonzero(book.is_everyday | np.isin(book.all, left))


def _sample(pool: Codes, left: Codes, limit: int) -> Codes:
    """At most `limit` guesses, up to half of them ones that fit, and the same ones every time."""
    if len(pool) <= limit:
        return pool
    # Unlike the newer generators, this one gives the same numbers in every numpy release.
    shuffled = np.random.RandomState(0).permutation(pool)
    fits = np.isin(shuffled, left)
    fitting = shuffled[fits][: max(limit // 2, limit - int((~fits).sum()))]
    return np.sort(np.concatenate([fitting, shuffled[~fits][: limit - len(fitting)]]))
