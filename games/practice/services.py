from dataclasses import replace
from datetime import datetime
from secrets import choice

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games import hooks, rules
from games.models import Game, Venue
from games.models.sides import Side, SideQuerySet
from games.services.starting import Entrant, start_game
from games.solver import Level

ORIGIN = "practice"
WHILE_WAITING = "while_waiting"  # For a person to play. Such a board keeps the place in the queue.
MOST_UNFINISHED = 10


def practice_sides(player: User) -> SideQuerySet:
    return Side.objects.played_by(player).filter(game__origin__in=[ORIGIN, WHILE_WAITING])


@transaction.atomic
def start_practice(
    *,
    player: User,
    options: rules.Options,
    level: Level,
    moves_first: bool | None,
    now: datetime,
    origin: str = ORIGIN,
) -> Game:
    """A coin decides who starts if `moves_first` is None. Another `origin` has no limit here."""
    User.objects.select_for_update().get(pk=player.pk)
    options = replace(options, by_hand=False, own_pace=False, replay_draws=False)
    options = replace(options, turn_days=None, turn_minutes=None)
    if level == Level.PERFECT and options.variant != rules.Variant.CLASSIC:
        level = Level.STRONG
    if origin == ORIGIN and practice_sides(player).live().count() >= MOST_UNFINISHED:
        message = _("You have %(n)s practice games going. Finish or resign one to start another.")
        raise Refused(message % {"n": MOST_UNFINISHED})

    entrants = [Entrant([player]), Entrant(computer_level=level)]
    if not (choice((True, False)) if moves_first is None else moves_first):
        entrants.reverse()
    blocked = frozenset(word for words in hooks.blocked_words for word in words(player))
    return start_game(
        options=options,
        first=entrants[0],
        second=entrants[1],
        now=now,
        origin=origin,
        venue=Venue(blocked_words=blocked),
    )
