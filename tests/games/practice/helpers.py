from games.practice.services import start_practice
from games.rules import Options
from games.services import moves
from games.solver import Level
from tests.games_played import MONDAY


def practise(player, secret="4271", *, level=Level.PERFECT, moves_first=True, **options):
    game = start_practice(
        player=player, options=Options(**options), level=level, moves_first=moves_first, now=MONDAY
    )
    return moves.lock_secret(game_id=game.pk, player=player, text=secret, now=MONDAY)


def set_computers_secret(game, secret):
    game.side_set.exclude(computer_level="").update(secret=secret)
