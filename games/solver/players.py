"""The computer at each level. It is given its own guesses and clues, and never the secret."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.rules import CodeSpace
from games.solver.codebook import codebook
from games.solver.history import History
from games.solver.levels import Level
from games.solver.search import most_telling_guess
from games.solver.tree import perfect_guess


class Memory(NamedTuple):
    """A player that uses every clue is hard to beat, so the easier ones overlook some."""

    recall: float  # The chance of heeding each clue before the latest.
    careful_after: int  # From this many turns on it heeds them all, so it always finishes.


MEMORIES = {
    Level.EASY: Memory(recall=0.12, careful_after=14),
    Level.MEDIUM: Memory(recall=0.5, careful_after=9),
}


def choose_guess(space: CodeSpace, level: Level, history: History, random: Random) -> str:
    if level == Level.PERFECT:
        return strongest_guess(space, history, random)
    if level == Level.STRONG:
        return _strong_guess(space, history, random)
    return _forgetful_guess(space, MEMORIES[level], history, random)


def strongest_guess(space: CodeSpace, history: History, random: Random | None = None) -> str:
    """Perfect play on the tree, and strong play off it."""
    return perfect_guess(space, history, random) or _strong_guess(space, history, random)


def _strong_guess(space: CodeSpace, history: History, random: Random | None) -> str:
    book = codebook(space)
    return most_telling_guess(book, history, book.left_after(history), random)


def _forgetful_guess(space: CodeSpace, memory: Memory, history: History, random: Random) -> str:
    """A new code that fits the clues which come to mind."""
    book = codebook(space)
    left = book.left_after(history)
    if len(history) < memory.careful_after:
        recalled = [turn for turn in history[:-1] if random.random() < memory.recall]
        left = book.left_after([*recalled, *history[-1:]])
    missed = [book.find(guess) for guess, clue in history if clue.bulls < space.length]
    untried = left[~np.isin(left, missed)]
    everyday = untried[book.is_everyday[untried]]
    choices = everyday if len(everyday) else untried
    return book.names[int(choices[random.randrange(len(choices))])]
