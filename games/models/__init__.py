from games.models.calendars import AwayDay, Calendar, DayOff, Pulse, Sweep
from games.models.game import Game
from games.models.history import Result, Turn
from games.models.options import AgreedOptions
from games.models.review import Review
from games.models.sides import Member, Side
from games.models.venue import OPEN_PLAY, Organisation, PlayedAtVenue, Venue

__all__ = [
    "OPEN_PLAY",
    "AgreedOptions",
    "AwayDay",
    "Calendar",
    "DayOff",
    "Game",
    "Member",
    "Organisation",
    "PlayedAtVenue",
    "Pulse",
    "Result",
    "Review",
    "Side",
    "Sweep",
    "Turn",
    "Venue",
]
