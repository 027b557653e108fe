"""The game itself, as plain values and functions. Nothing here knows of the site."""

from games.rules.codes import CodeSpace, Flaw, NotACode, Variant, tidy
from games.rules.scoring import Clue, is_possible, score

__all__ = ["Clue", "CodeSpace", "Flaw", "NotACode", "Variant", "is_possible", "score", "tidy"]
