"""Facts read straight from the codes left, which is what makes each of them true."""

import numpy as np

from games.rules import Clue, CodeSpace, score
from games.solver.codebook import Codebook, Codes, codebook
from games.solver.findings import SHORT_LIST, Conflict, Deductions, Knowledge
from games.solver.history import History


def knowledge_after(space: CodeSpace, history: History) -> Knowledge:
    book = codebook(space)
    return knowledge_of(book, book.left_after(history))


def knowledge_of(book: Codebook, left: Codes) -> Knowledge:
    if not len(left):
        return Knowledge(0, (), Deductions())
    alphabet = book.space.alphabet
    tally = book.tally(left)
    holders = tally.sum(axis=0)
    deductions = Deductions(
        ruled_out="".join(alphabet[symbol] for symbol in np.flatnonzero(holders == 0)),
        ruled_in="".join(alphabet[symbol] for symbol in np.flatnonzero(holders == len(left))),
        placed=tuple(
            (int(place), alphabet[symbol]) for place, symbol in np.argwhere(tally == len(left))
        ),
    )
    short_list = tuple(book.names[code] for code in left) if len(left) <= SHORT_LIST else ()
    return Knowledge(len(left), short_list, deductions)


def clearest_conflict(guess: str, earlier: dict[int, tuple[str, Clue]]) -> Conflict | None:
    """The earlier clue that most plainly rules this guess out, if any does."""
    # A repeat is plainest, then a clue of nothing, then the rest in the order played.
    plainest_first = sorted(
        earlier, key=lambda turn: (earlier[turn][0] != guess, any(earlier[turn][1]))
    )
    for turn in plainest_first:
        tried, clue = earlier[turn]
        if (would_get := score(guess, tried)) != clue:
            reused = "" if any(clue) else "".join(sorted(set(guess) & set(tried)))
            return Conflict(turn, clue, would_get, reused)
    return None
