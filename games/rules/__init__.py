"""The game itself, as plain values and functions. Nothing here knows of the site."""

from games.rules.codes import PICTURES, CodeSpace, Flaw, NotACode, Variant, tidy
from games.rules.deadlines import OpenDays, deadline, open_time
from games.rules.options import Options
from games.rules.outcomes import (
    ABORTED,
    Ending,
    Fate,
    Outcome,
    Verdict,
    outcome,
    resignation,
    time_out,
)
from games.rules.play import (
    Action,
    ImpossibleClue,
    NotACrack,
    OutOfTurn,
    check_count,
    owed,
    take_turn,
)
from games.rules.position import Position, Seat, Turn
from games.rules.scoring import Clue, is_possible, score

__all__ = [
    "ABORTED",
    "PICTURES",
    "Action",
    "Clue",
    "CodeSpace",
    "Ending",
    "Fate",
    "Flaw",
    "ImpossibleClue",
    "NotACode",
    "NotACrack",
    "OpenDays",
    "Options",
    "OutOfTurn",
    "Outcome",
    "Position",
    "Seat",
    "Turn",
    "Variant",
    "Verdict",
    "check_count",
    "deadline",
    "is_possible",
    "open_time",
    "outcome",
    "owed",
    "resignation",
    "score",
    "take_turn",
    "tidy",
    "time_out",
]
