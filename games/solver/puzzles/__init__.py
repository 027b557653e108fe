"""Puzzles for any kind of code, graded by the methods that a person needs to solve them.

The same arguments give the same puzzle in any process. Nothing here loads numpy.
"""

from games.solver.puzzles.cracking import BrokenClue, Puzzle, new_puzzle
from games.solver.puzzles.drawing import LEVELS, NoPuzzle
from games.solver.puzzles.hints import Cell, Hint, Marks
from games.solver.puzzles.miscounts import Clash, MiscountPuzzle, new_miscount_puzzle
from games.solver.puzzles.practice import CountQuestion, new_count_question
from games.solver.puzzles.steps import Method

__all__ = [
    "LEVELS",
    "BrokenClue",
    "Cell",
    "Clash",
    "CountQuestion",
    "Hint",
    "Marks",
    "Method",
    "MiscountPuzzle",
    "NoPuzzle",
    "Puzzle",
    "new_count_question",
    "new_miscount_puzzle",
    "new_puzzle",
]
