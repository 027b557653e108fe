"""Where disputes reach up. Others add their functions at start-up."""

from collections.abc import Callable, Sequence
from datetime import datetime

from disputes.models import Case
from games.models import Game

# (case) -> whether another app's digest tells the referees of it, so that this one need not.
told_elsewhere: list[Callable[[Case], bool]] = []

# (case), once it has been opened or ruled on.
case_changed: list[Callable[[Case], None]] = []

# (game), before a ruling takes its lock, to lock whatever else the ruling may change.
before_ruling: list[Callable[[Game], None]] = []

# (game, now), once a ruling has left its players more to play.
play_given_back: list[Callable[[Game, datetime], None]] = []

# (game, its sides' names) -> how things stand around it, by subject. A ruling's preview tells of
# each that the ruling would change.
facts: list[Callable[[Game, Sequence[str]], dict[str, str]]] = []
