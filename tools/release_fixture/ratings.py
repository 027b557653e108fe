from datetime import datetime

from accounts.models import User
from games.services import moves
from lobby.ratings.standings import stay_out
from ops.demo.ratings import rated_game


def add(now: datetime) -> None:
    """Someone who stays off the leaderboard, and a result that the worker has yet to rate."""
    idris, mei = (User.objects.get(username=name) for name in ("idris", "mei"))
    stay_out(mei, out=True)
    moves.resign(game_id=rated_game(idris, mei, now).pk, player=idris, now=now)
