"""Choosing among the most telling guesses by how well each could be followed up."""

import numpy as np
from numpy.typing import NDArray

from games.solver.codebook import Codebook, Codes

# Few enough for the working arrays to stay in the processor's cache.
COUNTS_AT_ONCE = 40_000


def guesses_to_finish(
    book: Codebook, left: Codes, firsts: Codes, seconds: Codes
) -> NDArray[np.float64]:
    """For each of `firsts`, about how many more guesses it would take to crack all of `left`.

    Each part that it splits `left` into is followed up with the best of `seconds` for that part.
    """
    # Numbering only the clues that occur keeps the counting arrays small.
    table = book.table(left, np.concatenate([firsts, seconds]))
    occurs = np.zeros(book.crack + 1, dtype=np.bool_)
    occurs[table] = True
    number_of, kinds = np.cumsum(occurs) - 1, int(occurs.sum())
    is_miss = (np.flatnonzero(occurs) != book.crack).astype(np.float64)
    parts, follow_ups = number_of[table[: len(firsts)]], table[len(firsts) :]

    estimate = _estimates(len(left))
    after_second = np.full((len(firsts), kinds), np.inf)
    step = max(1, COUNTS_AT_ONCE // max(len(left), kinds**2))
    for start in range(0, len(seconds), step):
        clues = number_of[follow_ups[start : start + step]]
        bins = (clues * len(clues) + np.arange(len(clues))[:, None]) * kinds
        for part, best in zip(parts, after_second, strict=True):
            sizes = np.bincount((bins + part).ravel(), minlength=len(clues) * kinds**2)
            costs = is_miss @ estimate[sizes].reshape(kinds, -1)  # As [second guess, part].
            np.minimum(best, costs.reshape(-1, kinds).min(axis=0), out=best)
    totals: NDArray[np.float64] = is_miss[parts].sum(axis=1) + after_second @ is_miss
    return totals.round(6)


def _estimates(most: int) -> NDArray[np.float64]:
    """The guesses that a set of each size takes in all, by a curve fitted to five-digit games."""
    sizes = np.arange(1, most + 1)
    return np.append(0, np.maximum(2 * sizes - 1, sizes * (1.2 + 0.42 * np.log(sizes)) - 0.2))
