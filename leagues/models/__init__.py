from leagues.models.huddle import Message, Phrase, Suggestion, Vote
from leagues.models.matches import Match, MatchGame, Party
from leagues.models.teams import Membership, Team, TeamInvitation

__all__ = [
    "Match",
    "MatchGame",
    "Membership",
    "Message",
    "Party",
    "Phrase",
    "Suggestion",
    "Team",
    "TeamInvitation",
    "Vote",
]
