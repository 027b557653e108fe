from leagues.models.departures import Departure
from leagues.models.fixtures import Fixture, Matchday
from leagues.models.huddle import Message, Phrase, Suggestion, Vote
from leagues.models.league import Division, Entry, League
from leagues.models.log import Act, LogLine
from leagues.models.matches import Match, MatchGame, Party
from leagues.models.stages import DrawCheck, Seed, Stage
from leagues.models.teams import Membership, Team, TeamInvitation

__all__ = [
    "Act",
    "Departure",
    "Division",
    "DrawCheck",
    "Entry",
    "Fixture",
    "League",
    "LogLine",
    "Match",
    "MatchGame",
    "Matchday",
    "Membership",
    "Message",
    "Party",
    "Phrase",
    "Seed",
    "Stage",
    "Suggestion",
    "Team",
    "TeamInvitation",
    "Vote",
]
