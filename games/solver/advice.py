"""The guess that a hint suggests."""

import numpy as np

from games.rules import CodeSpace
from games.solver.analysis import Judge
from games.solver.codebook import codebook
from games.solver.findings import GuessQuality
from games.solver.history import History
from games.solver.players import strongest_guess
from games.solver.search import best_of, survey


def good_guess(space: CodeSpace, history: History) -> str:
    """The strongest guess, unless it is a rare word or the review would fault it.

    Then it is the best everyday code that fits the clues.
    """
    book = codebook(space)
    left = book.left_after(history)
    guess = strongest_guess(space, history)
    code = book.find(guess)
    if book.is_everyday[code] and (
        code in left
        or Judge(book).judge(guess, dict(enumerate(history)), left).verdict == GuessQuality.PROBE
    ):
        return guess
    everyday = left[book.is_everyday[left]]
    squares = np.arange(len(left) + 1, dtype=np.float64) ** 2
    found = survey(book, left, everyday if len(everyday) else left, squares)
    return book.names[best_of(book, found)]
