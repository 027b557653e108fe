"""Short ways to set up and play games through the real services."""

from datetime import UTC, datetime

from games.models import OPEN_PLAY, Game, Sweep
from games.rules import Clue, Options
from games.services import deadlines, moves
from games.services.starting import Entrant, start_game

MONDAY = datetime(2027, 1, 4, 12, 0, tzinfo=UTC)
FIRST_SECRET = "4271"
SECOND_SECRET = "9053"


def new_game(
    first,
    second,
    *,
    secrets=(FIRST_SECRET, SECOND_SECRET),
    now=MONDAY,
    venue=OPEN_PLAY,
    setting=None,
    **options,
):
    """`setting` holds further arguments for `start_game`, such as an origin."""
    return start_game(
        options=Options(**options),
        first=Entrant([first], secret=secrets[0]),
        second=Entrant([second], secret=secrets[1]),
        now=now,
        venue=venue,
        **(setting or {}),
    )


def fresh(game):
    return Game.objects.get(pk=game.pk)


def guess(game, player, text, now=MONDAY):
    number = fresh(game).side_of(player).next_turn_number
    return moves.make_guess(
        game_id=game.pk, player=player, text=text, number=number, confirmed=text, now=now
    )


def count(game, player, bulls, cows, now=MONDAY):
    number = fresh(game).turns[-1].number
    return moves.give_count(
        game_id=game.pk, player=player, clue=Clue(bulls, cows), number=number, now=now
    )


def play(game, *texts, now=MONDAY):
    """Make each guess for whichever side is to move."""
    for text in texts:
        mover = next(side for side in fresh(game).sides if side.owes)
        guess(game, mover.spokesperson, text, now)
    return fresh(game)


def worker_has_been_running(now):
    """Jumping ahead in time would otherwise count as the site having been down."""
    Sweep.objects.update_or_create(pk=1, defaults={"ran_at": now})


def sweep(now):
    worker_has_been_running(now)
    deadlines.sweep(now)
