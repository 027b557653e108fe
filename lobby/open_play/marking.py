"""Noting that a game was made through Play someone, and whether it is rated."""

from dataclasses import replace
from datetime import datetime

from games.models import Game
from games.rules import Options
from lobby.models import OpenGame


def mark(game: Game) -> OpenGame:
    has_default_rules = replace(game.options, turn_days=None, turn_minutes=None) == Options(
        turn_days=None
    )
    people = [member.user for member in game.members]
    are_confirmed = all(person.email_verified and not person.is_pupil for person in people)
    return OpenGame.objects.create(game=game, is_rated=has_default_rules and are_confirmed)


def mark_replay(replay: Game, now: datetime) -> None:
    """It takes the place of the game that it follows, in the ratings too."""
    if replay.origin == OpenGame.ORIGIN:
        earlier = OpenGame.objects.get(game=replay.follows_id)
        OpenGame.objects.create(game=replay, is_rated=earlier.is_rated)
