"""Starting a game, or a replay of one."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from random import SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games import hooks, rules
from games.models import OPEN_PLAY, Game, Member, Side, Venue
from games.models.game import KEEPER
from games.services import clocks, notices, readiness
from games.services.pages import refresh_pages


@dataclass(frozen=True)
class Entrant:
    """A side about to play. With no secret, it starts by owing one."""

    players: Sequence[User] = ()
    spokesperson: User | None = None  # The first player, unless named.
    team_name: str = ""
    computer_level: str = ""
    secret: str = field(default="", repr=False)
    # The caller sends its own mail, keyed by `Side.mail_key`, in place of the first turn mail.
    told_by_caller: bool = False


@transaction.atomic
def start_game(
    *,
    options: rules.Options,
    first: Entrant,
    second: Entrant,
    now: datetime,
    origin: str = "",
    venue: Venue = OPEN_PLAY,
    abortable: bool = True,
    closes_at: datetime | None = None,
    follows: Game | None = None,
    beside: Game | None = None,
    is_replay: bool = False,
    starts_at_once: bool = False,
) -> Game:
    """It `follows` a game that is over, or is played `beside` one of its match at own pace.

    A clock of minutes waits for both sides unless it `starts_at_once`, or the earlier game's
    did in the same sitting.
    """
    earlier = follows or beside
    if set(first.players) & set(second.players):
        raise Refused(_("Nobody can play on both sides of a game."))
    game = Game.objects.create(
        **asdict(options),
        **venue.columns(),
        origin=origin,
        abortable=abortable,
        follows=follows,
        first_game_id=earlier.series_id if earlier else None,
        closes_at=closes_at,
        is_replay=is_replay,
        starts_at_once=starts_at_once or bool(earlier and readiness.goes_straight_on(earlier, now)),
        started_at=now,
    )
    entrants = (first, second)
    game.turns = []
    game.sides = Side.objects.bulk_create(_seat(game, seat, entrants[seat]) for seat in rules.Seat)
    game.members = Member.objects.bulk_create(
        Member(game=game, side=side, user=player)
        for side in game.sides
        for player in entrants[side.seat].players
    )
    owed = game.owed(game.position())
    for seat, action in owed.items():
        clocks.restart(game.sides[seat], action, now)
        game.sides[seat].save(update_fields=clocks.CLOCK_FIELDS)
    notices.tell_turn([game.sides[seat] for seat in owed if not entrants[seat].told_by_caller], now)
    if not (beside and game.own_pace):  # Its match must first say which side has come to it.
        refresh_pages(*game.sides)
    return game


def start_solo(
    *,
    player: User,
    space: rules.CodeSpace,
    secret: str,
    origin: str,
    venue: Venue,
    now: datetime,
) -> Game:
    """A secret to crack, with no rival and no clock."""
    return start_game(
        options=rules.Options(
            variant=space.variant, leading_zero=space.leading_zero, turn_days=None
        ),
        first=Entrant([player]),
        second=Entrant(computer_level=KEEPER, secret=secret),
        now=now,
        origin=origin,
        venue=venue,
        abortable=False,
    )


def start_replay(game: Game, now: datetime, *, swap_first_move: bool = False) -> Game:
    """Start the game that takes this one's place: the same sides and rules, and new secrets."""
    first, second = (
        Entrant(
            players=side.players,
            spokesperson=side.spokesperson,
            team_name=side.team_name,
            computer_level=side.computer_level,
        )
        for side in (game.sides[::-1] if swap_first_move else game.sides)
    )
    replay = start_game(
        options=game.options,
        first=first,
        second=second,
        now=now,
        origin=game.origin,
        venue=game.venue,
        abortable=False,
        closes_at=game.closes_at,
        follows=game,
        is_replay=True,
    )
    for listener in hooks.replay_started:
        listener(replay, now)
    return replay


def pick_secret(space: rules.CodeSpace, besides: Collection[str] = ()) -> str:
    while (secret := space.pick(SystemRandom())) in besides:
        pass
    return secret


def _seat(game: Game, seat: rules.Seat, entrant: Entrant) -> Side:
    if game.own_pace or (entrant.computer_level and not entrant.secret):
        secret = pick_secret(game.space)
    else:
        secret = entrant.secret and game.space.read(entrant.secret)
    return Side(
        game=game,
        seat=seat.value,
        team_name=entrant.team_name,
        computer_level=entrant.computer_level,
        spokesperson=entrant.spokesperson or next(iter(entrant.players), None),
        secret=secret,
        is_awaited=bool(game.turn_minutes) and not game.starts_at_once,
    )
