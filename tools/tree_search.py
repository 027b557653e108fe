"""Depth-first branch and bound for the strategy with the fewest guesses in total.

The cost of a set of codes is the number of guesses needed to crack every one of them. A guess
costs one for each code in the set, plus the cost of each part that its clues split the set into.
"""

from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.typed import Dict
from numpy.typing import NDArray

from games.rules import Clue, CodeSpace, is_possible
from games.solver.codebook import codebook

Indices = NDArray[np.int64]
Memo = dict[int, tuple[int, int]]
Function = TypeVar("Function", bound=Callable[..., object])

CLUES = [Clue(b, c) for b in range(5) for c in range(5) if is_possible(Clue(b, c), CodeSpace())]
CRACK = len(CLUES) - 1
MOST_GUESSES = 7
TOO_MANY = 10**6
UNSETTLED = -1


class SearchSpace(NamedTuple):
    digits: Indices  # [code, place]
    clues: NDArray[np.uint8]  # [code, code], as an index into CLUES
    floors: Indices  # [guesses left, size of set]: no set of that size costs less
    keys: Indices  # A set is remembered under the sum of its codes' random keys.
    shuffles: Indices  # The reorderings of places that keep every code a code.
    first_free_digit: int  # 0 is unlike the other digits when it may not lead.


def compiled(function: Function) -> Function:
    """numba's `njit`, keeping the signature for the type checker."""
    return cast(Function, njit(function))


def describe(space: CodeSpace) -> SearchSpace:
    codes = space.codes()
    digits = np.array([list(map(int, code)) for code in codes])
    book = codebook(space)
    clues = np.empty((len(codes), len(codes)), dtype=np.uint8)
    for row, guess in zip(clues, codes, strict=True):
        for index, clue in enumerate(CLUES):
            row[book.fitting(book.all, guess, clue)] = index

    # At most 1, 13, 169, ... secrets can fall to the first, second, third, ... guess.
    depths = np.searchsorted(np.cumsum(CRACK ** np.arange(5)), np.arange(len(codes)), "right") + 1
    floors = np.zeros((MOST_GUESSES + 1, len(codes) + 1), dtype=np.int64)
    for left in range(MOST_GUESSES + 1):
        floors[left, 1:] = np.where(depths <= left, np.cumsum(depths), TOO_MANY)

    keys = np.random.default_rng(0).integers(-(2**63), 2**63 - 1, len(codes))
    shuffles = [order for order in permutations(range(4)) if space.leading_zero or order[0] == 0]
    return SearchSpace(digits, clues, floors, keys, np.array(shuffles), int(not space.leading_zero))


def new_memo() -> Memo:
    """Maps a set to its cost and best guess, or to a lower bound and UNSETTLED."""
    memo: Memo = Dict.empty(types.int64, types.UniTuple(types.int64, 2))
    return memo


@compiled
def distinct_guesses(problem: SearchSpace, played: Indices) -> Indices:
    """One guess from each family that is alike under a symmetry of the guesses played."""
    digits = problem.digits
    keep = np.ones(len(digits), dtype=np.bool_)
    for order in problem.shuffles:
        rename = np.full(10, -1)
        rename[: problem.first_free_digit] = 0
        symmetric = True
        for guess in played:
            for place in range(4):
                old, new = digits[guess, order[place]], digits[guess, place]
                symmetric &= rename[old] == -1 or rename[old] == new
                rename[old] = new
        if not symmetric:
            continue
        unplayed = np.flatnonzero(rename == -1)
        for guess in range(len(digits)):
            taken = difference = 0
            for place in range(4):
                image = rename[digits[guess, order[place]]]
                if image == -1:
                    image = unplayed[taken]
                    taken += 1
                difference = difference * 10 + image - digits[guess, place]
            keep[guess] &= difference >= 0
    return np.flatnonzero(keep)


@compiled
def _part_sizes(problem: SearchSpace, codes: Indices, guesses: Indices) -> NDArray[np.uint16]:
    sizes = np.zeros((len(guesses), CRACK + 1), dtype=np.uint16)
    for code in codes:
        clues = problem.clues[code]
        for row in range(len(guesses)):
            sizes[row, clues[guesses[row]]] += 1
    return sizes


@compiled
def _floors(problem: SearchSpace, sizes: NDArray[np.uint16], count: int, left: int) -> Indices:
    """A lower bound for each guess, from the sizes of its parts alone."""
    floor_of = problem.floors[left - 1]
    floors = np.empty(len(sizes), dtype=np.int64)
    for row in range(len(sizes)):
        total = count
        for clue in range(CRACK):
            total += floor_of[sizes[row, clue]]
        floors[row] = total
    return floors


@compiled
def _key(problem: SearchSpace, codes: Indices, left: int) -> int:
    key = left
    for code in codes:
        key += problem.keys[code]
    return key


@compiled
def _least_floor(problem: SearchSpace, codes: Indices) -> int:
    """The least of `_floors` over every guess, for up to 183 codes and no limit on depth.

    Most of the search is spent here, so the loops are ones that compile to vector instructions.
    """
    totals = np.zeros(len(problem.clues), dtype=np.uint16)
    sizes = np.empty(len(problem.clues), dtype=np.uint8)
    for clue in np.arange(CRACK).astype(np.uint8):
        sizes[:] = 0
        for code in codes:
            clues = problem.clues[code]
            for guess in range(len(sizes)):
                sizes[guess] += np.uint8(clues[guess] == clue)
        for guess in range(len(sizes)):
            size = np.int16(sizes[guess])
            totals[guess] += size + np.maximum(size - 1, 0) + np.maximum(size - 1 - CRACK, 0)
    return len(codes) + int(totals.min())


@compiled
def _look_ahead(problem: SearchSpace, memo: Memo, codes: Indices, left: int) -> tuple[int, int]:
    """What the memo knows of a set, after looking one guess ahead if it knew nothing."""
    count = len(codes)
    if count <= 2 or problem.floors[left, count] >= TOO_MANY:
        return problem.floors[left, count], codes[0]
    if count <= CRACK + 2:
        floors = _floors(problem, _part_sizes(problem, codes, codes), count, left)
        # A guess from outside the set costs at least two for each code.
        if floors.min() <= 2 * count:
            return floors.min(), codes[floors.argmin()]
    key = _key(problem, codes, left)
    if key not in memo:
        if count <= 1 + CRACK + CRACK**2:
            memo[key] = (_least_floor(problem, codes), UNSETTLED)
        else:
            sizes = _part_sizes(problem, codes, np.arange(len(problem.clues)))
            memo[key] = (_floors(problem, sizes, count, left).min(), UNSETTLED)
    return memo[key]


@compiled
def _most_telling_first(sizes: NDArray[np.uint16], rows: Indices, count: int) -> Indices:
    """The rows in order of entropy, without those that split nothing off."""
    weight = np.arange(count + 1) * np.log(np.arange(count + 1) + 1)
    disorder = np.zeros(len(rows))
    for index, row in enumerate(rows):
        for clue in range(CRACK):
            disorder[index] += weight[sizes[row, clue]]
    order = np.argsort(disorder, kind="mergesort")
    useful: Indices = order[disorder[order] < weight[count]]
    return rows[useful]


@compiled
def solve(
    problem: SearchSpace, memo: Memo, codes: Indices, played: Indices, width: int, bound: int
) -> tuple[int, int]:
    """The least cost and its guess if that is under `bound`, or else a cost of `bound` or more.

    Only the `width` most telling guesses are tried for each set.
    """
    left = MOST_GUESSES - len(played)
    known = _look_ahead(problem, memo, codes, left)
    if known[1] != UNSETTLED or known[0] >= bound:
        return known

    guesses = distinct_guesses(problem, played)
    sizes = _part_sizes(problem, codes, guesses)
    floors = _floors(problem, sizes, len(codes), left)
    best = UNSETTLED
    for row in _most_telling_first(sizes, np.flatnonzero(floors < bound), len(codes))[:width]:
        total = floors[row]
        if total >= bound:
            continue
        clues = problem.clues[guesses[row]][codes]
        parts = [codes[clues == clue] for clue in np.argsort(sizes[row]) if sizes[row, clue] > 2]
        costs = [problem.floors[left - 1, len(part)] for part in parts]
        # Raise every part's bound cheaply before paying for any part's true cost.
        for index in range(len(parts) - 1, -1, -1):
            if total < bound:
                total -= costs[index]
                costs[index] = _look_ahead(problem, memo, parts[index], left - 1)[0]
                total += costs[index]
        # Small parts go first, which leaves the tightest bound for the dearest part.
        for index, part in enumerate(parts):
            if total < bound:
                total -= costs[index]
                then_played = np.append(played, guesses[row])
                total += solve(problem, memo, part, then_played, width, bound - total)[0]
        if total < bound:
            bound, best = total, guesses[row]
            if bound <= known[0]:
                break
    memo[_key(problem, codes, left)] = (bound, best)
    return bound, best
