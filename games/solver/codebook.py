"""Every code of one game as arrays, so that many guesses can be scored at once."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.rules import Clue, CodeSpace
from games.solver.history import History, NoCodeFits

# A set of codes, as ascending positions in `CodeSpace.codes()`.
Codes = NDArray[np.intp]

# Scoring this many pairs at a time keeps the working arrays to a few megabytes.
PAIRS_AT_ONCE = 250_000


class Codebook:
    """A clue is packed into one byte here, as `bulls * (length + 1) + cows`."""

    def __init__(self, space: CodeSpace) -> None:
        self.space = space
        self.names = space.codes()
        self.symbols = self._spell(self.names)
        self.all: Codes = np.arange(len(self.names))
        everyday = set(space.everyday_codes())
        self.is_everyday = np.array([name in everyday for name in self.names])
        self.crack = self._pack(Clue(space.length, 0))

    def find(self, code: str) -> int:
        return bisect_left(self.names, code)

    def fitting(self, codes: Codes, guess: str, clue: Clue) -> Codes:
        """Those of `codes` that would have given this clue."""
        fits: NDArray[np.bool_] = self._clues(codes, guess) == self._pack(clue)
        return codes[fits]

    def left_after(self, history: History) -> Codes:
        left = self.all
        for number, (guess, clue) in enumerate(history, start=1):
            left = self.fitting(left, guess, clue)
            if not len(left):
                raise NoCodeFits(number)
        return left

    def split(self, codes: Codes, guess: str) -> NDArray[np.intp]:
        """How many of `codes` give each clue. The last clue is the crack."""
        return np.bincount(self._clues(codes, guess), minlength=self.crack + 1)

    def splits(self, codes: Codes, guesses: Codes) -> Iterator[NDArray[np.intp]]:
        """`split` for many guesses, a batch of rows at a time."""
        worth = self._worth(codes)
        width = self.crack + 1
        step = max(1, PAIRS_AT_ONCE // max(len(codes), width))
        for start in range(0, len(guesses), step):
            clues = self._add_up(worth, guesses[start : start + step])
            bins = clues + np.arange(len(clues))[:, None] * width
            yield np.bincount(bins.ravel(), minlength=len(clues) * width).reshape(-1, width)

    def table(self, codes: Codes, guesses: Codes) -> NDArray[np.uint8]:
        """Every clue, as [guess, code]."""
        return self._add_up(self._worth(codes), guesses)

    def tally(self, codes: Codes) -> NDArray[np.intp]:
        """How many of `codes` have each symbol in each place, as [place, symbol]."""
        size = len(self.space.alphabet)
        return np.array([np.bincount(place, minlength=size) for place in self.symbols[codes].T])

    def _clues(self, codes: Codes, guess: str) -> NDArray[np.uint8]:
        clues = np.zeros(len(codes), dtype=np.uint8)
        tried = self._spell((guess,))[0]
        for place, hidden in enumerate(self.symbols[codes].T):
            worth = np.zeros(len(self.space.alphabet), dtype=np.uint8)
            worth[tried] = 1
            worth[tried[place]] = self._pack(Clue(1, 0))
            clues += worth[hidden]
        return clues

    def _worth(self, codes: Codes) -> NDArray[np.uint8]:
        """What guessing a symbol in a place adds to each code's clue, as [place, symbol, code]."""
        hidden = self.symbols[codes].T
        columns = np.arange(len(codes))
        worth = np.zeros((len(hidden), len(self.space.alphabet), len(codes)), dtype=np.uint8)
        worth[:, hidden, columns] = 1
        for place, symbols in enumerate(hidden):
            worth[place, symbols, columns] = self._pack(Clue(1, 0))
        return worth

    def _add_up(self, worth: NDArray[np.uint8], guesses: Codes) -> NDArray[np.uint8]:
        symbols = self.symbols[guesses]
        clues: NDArray[np.uint8] = worth[0][symbols[:, 0]]
        for place in range(1, self.space.length):
            clues += worth[place][symbols[:, place]]
        return clues

    def _pack(self, clue: Clue) -> int:
        return clue.bulls * (self.space.length + 1) + clue.cows

    def _spell(self, names: tuple[str, ...]) -> NDArray[np.uint8]:
        letters = np.frombuffer("".join(names).encode("ascii"), dtype=np.uint8)
        return letters.reshape(-1, self.space.length) - np.uint8(ord(self.space.alphabet[0]))


@lru_cache(maxsize=16)
def codebook(space: CodeSpace) -> Codebook:
    return Codebook(space)
