from lobby.models.blocks import Block
from lobby.models.challenges import (
    CHALLENGE_LIFETIME,
    REFUSAL_SHOWN_FOR,
    Challenge,
    FirstMove,
    new_token,
)
from lobby.models.open_play import OpenGame

__all__ = [
    "CHALLENGE_LIFETIME",
    "REFUSAL_SHOWN_FOR",
    "Block",
    "Challenge",
    "FirstMove",
    "OpenGame",
    "new_token",  # A released migration names it here.
]
