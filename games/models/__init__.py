from games.models.calendars import AwayDay, Calendar, DayOff, Sweep
from games.models.game import Game, Panel
from games.models.history import Result, Turn
from games.models.options import AgreedOptions
from games.models.review import Review
from games.models.sides import Mark, Member, Side

__all__ = [
    "AgreedOptions",
    "AwayDay",
    "Calendar",
    "DayOff",
    "Game",
    "Mark",
    "Member",
    "Panel",
    "Result",
    "Review",
    "Side",
    "Sweep",
    "Turn",
]
