"""Score sheets from games played on paper: reading them, and checking their clues."""

from puzzles.sheets.checking import Verdict, check_sheet
from puzzles.sheets.reader.steps import read_sheet
from puzzles.sheets.sheet import MAX_BYTES, Sheet, UnreadableSheet

__all__ = ["MAX_BYTES", "Sheet", "UnreadableSheet", "Verdict", "check_sheet", "read_sheet"]
