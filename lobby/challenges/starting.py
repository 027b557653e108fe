"""Turning an accepted challenge into a game, or into a match and its first game."""

from collections.abc import Sequence
from datetime import datetime
from random import SystemRandom

from django.views.decorators.debug import sensitive_variables

from accounts.models import User
from games.models import Game
from games.services.starting import Entrant, start_game
from leagues.matches.starting import start_match
from leagues.models import Party
from lobby.models import Challenge, FirstMove

ORIGIN = "challenge"


@sensitive_variables()
def begin(challenge: Challenge, parties: Sequence[Party], secret: str, now: datetime) -> Game:
    """`parties` has the challenger's first. Teams confer on their secrets, so start without."""
    sides = list(zip(parties, (challenge.secret, "" if challenge.team else secret), strict=True))
    if challenge.first_move == FirstMove.COIN_TOSS:
        SystemRandom().shuffle(sides)
    elif challenge.first_move == FirstMove.YOU:
        sides.reverse()
    (first, first_secret), (second, second_secret) = sides
    told = challenge.challenger
    if challenge.game_count == 1 and isinstance(first, User) and isinstance(second, User):
        return start_game(
            options=challenge.options,
            first=Entrant([first], secret=first_secret, told_by_caller=first == told),
            second=Entrant([second], secret=second_secret, told_by_caller=second == told),
            venue=challenge.venue,
            origin=ORIGIN,
            now=now,
        )
    match = start_match(
        options=challenge.options,
        first=first,
        second=second,
        game_count=challenge.game_count,
        secrets=(first_secret, second_secret),
        told_by_caller=told,
        venue=challenge.venue,
        origin=ORIGIN,
        now=now,
    )
    return match.entries.get().game
