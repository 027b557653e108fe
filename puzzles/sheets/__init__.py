"""Score sheets from games played on paper: reading them, and checking their clues."""

from puzzles.sheets.checking import CheckedSheet, check_sheet
from puzzles.sheets.reader.steps import read_sheet
from puzzles.sheets.sheet import MAX_BYTES, ScoreSheet, UnreadableSheet

__all__ = [
    "MAX_BYTES",
    "CheckedSheet",
    "ScoreSheet",
    "UnreadableSheet",
    "check_sheet",
    "read_sheet",
]
