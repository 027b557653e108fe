from lobby.models.blocks import Block
from lobby.models.challenges import (
    CHALLENGE_LIFETIME,
    REFUSAL_SHOWN_FOR,
    Challenge,
    FirstMove,
    new_token,
)
from lobby.models.open_play import OpenGame
from lobby.models.ratings import LeaderboardOptOut, Rating, RatingCheck
from lobby.models.remarks import Remark

__all__ = [
    "CHALLENGE_LIFETIME",
    "REFUSAL_SHOWN_FOR",
    "Block",
    "Challenge",
    "FirstMove",
    "LeaderboardOptOut",
    "OpenGame",
    "Rating",
    "RatingCheck",
    "Remark",
    "new_token",  # A released migration names it here.
]
