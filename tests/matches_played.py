"""Short ways to set up and play matches through the real services."""

from games.rules import Options
from games.services import moves
from leagues.matches.finding import live_game
from leagues.matches.starting import start_match
from tests.games_played import FIRST_SECRET, MONDAY, SECOND_SECRET, fresh, play

MISS = "1689"


def new_match(first, second, games=3, *, now=MONDAY, setting=None, **options):
    """`setting` holds further arguments for `start_match`, such as a calendar."""
    return start_match(
        options=Options(**options),
        first=first,
        second=second,
        game_count=games,
        now=now,
        **(setting or {}),
    )


def lock_secrets(game, now=MONDAY):
    for side, secret in zip(fresh(game).sides, (FIRST_SECRET, SECOND_SECRET), strict=True):
        if not side.secret:
            moves.lock_secret(game_id=game.pk, player=side.spokesperson, text=secret, now=now)
    return fresh(game)


def play_game(match, winner, now=MONDAY):
    """Play the live game so that this player's side wins it. With no winner it is drawn."""
    game = lock_secrets(live_game(match), now)
    guesses = [
        side.opponent.secret if winner is None or winner in side.players else MISS
        for side in game.sides
    ]
    game = play(game, *guesses, now=now)
    match.refresh_from_db()
    return game
