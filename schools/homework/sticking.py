"""Where a pupil stuck, in a teacher's terms. It is noted as it happens.

The solver tells apart far more methods than a teacher would teach, so they are grouped as skills.
"""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from games.practice.hints import STEPS
from games.solver.puzzles import Method


class Skill(TextChoices):
    """From the easiest."""

    NO_ZERO = "no_zero", _("Remembering that a code cannot start with 0")
    FINISHING = "finishing", _("Filling in what is left")
    COUNTING = "counting", _("Counting bulls and cows")
    RULING_OUT = "ruling_out", _("Ruling out with one clue")
    RULING_IN = "ruling_in", _("Seeing what must be in the code")
    PLACING = "placing", _("Using bulls and cows to find places")
    MISSED = "missed", _("Thinking about what a guess left out")
    COMPARING = "comparing", _("Putting two clues together")
    CLASHING = "clashing", _("Seeing that clues disagree")
    SUPPOSING = "supposing", _("Asking “what if?”")
    # In a game, one for each step of `games.practice.hints`.
    HOW_MANY = "how_many", _("Knowing how many codes are left")
    DEDUCING = "deducing", _("Working out what the clues say")
    CHOOSING = "choosing", _("Choosing a guess")


class Slip(TextChoices):
    SYMBOLS = "symbols", _("Using too many or too few of a clue's symbols")
    PLACES = "places", _("Putting a clue's symbols in the wrong places")
    BLAMED = "blamed", _("Blaming a clue that is right")
    MIXED_UP = "mixed_up", _("Mixing up bulls and cows")
    BULLS = "bulls", _("Miscounting the bulls")
    COWS = "cows", _("Miscounting the cows")


_METHODS = {
    Skill.NO_ZERO: (Method.NO_LEADING_ZERO,),
    Skill.FINISHING: (
        *(Method.ALL_FOUND, Method.ONLY_THESE_LEFT),
        *(Method.ONLY_PLACE, Method.ONLY_SYMBOL),
    ),
    Skill.RULING_OUT: (Method.REST_ARE_OUT,),
    Skill.RULING_IN: (Method.REST_ARE_IN,),
    Skill.PLACING: (
        *(Method.NO_MORE_BULLS, Method.MUST_BE_BULLS),
        *(Method.NO_COW_SO_BULL, Method.NO_COW_SO_OUT),
    ),
    Skill.MISSED: (Method.OTHERS_ARE_OUT, Method.OTHERS_ARE_IN),
    Skill.COMPARING: (Method.COMPARE_SYMBOLS, Method.COMPARE_BULLS, Method.ADD_CLUES),
    Skill.SUPPOSING: (Method.SUPPOSE,),
}
SKILL_OF = {method: skill for skill, methods in _METHODS.items() for method in methods}
SKILL_IN_A_GAME = dict(zip(STEPS, (Skill.HOW_MANY, Skill.DEDUCING, Skill.CHOOSING), strict=True))


class HintTaken(TypedDict):
    """One of `Piece.hints`."""

    skill: str
    clues: list[int]  # Those that it uses, from 1.
    turn: NotRequired[int]  # In a game.


class WrongAnswer(TypedDict):
    """One of `Piece.wrong_answers`."""

    slip: str
    answer: NotRequired[str]  # The code that they gave.
    clue: NotRequired[int]  # The one that it breaks, or that they blamed, from 1.
    counted: NotRequired[list[int]]  # The bulls and cows that they gave.


def step_needed(hints: Sequence[HintTaken]) -> HintTaken | None:
    """The hint that they were after.

    Hints come in order from a blank grid, so the early ones may have told them nothing. The last
    is the one from which they could go on, or at which they are stuck. If that only fills in what
    is left, they were led all the way, and then it is the hardest. So it is in a game, where
    each turn's hints start afresh.
    """
    if hints and "turn" not in hints[-1] and hints[-1]["skill"] != Skill.FINISHING:
        return hints[-1]
    return max(hints, key=lambda hint: Skill.values.index(hint["skill"]), default=None)
