"""Finding and locking a match's current game."""

from games.models import Game
from leagues.models import Match, MatchGame, Party


def live_game(match: Match) -> Game | None:
    return Game.objects.live().filter(match_entry__match=match).first()


def lock_match(match_id: str) -> MatchGame:
    """Lock the latest game, which stands for the match: only its holder may begin another.

    The entry comes back with that game and the match, both read under the lock.
    """
    entries = MatchGame.objects.filter(match_id=match_id).select_related("match")
    game = None
    while True:
        latest = entries.latest("pk")
        if game and game.pk == latest.game_id:
            latest.game = game
            return latest
        game = Game.objects.lock(latest.game_id)


def lock_matches_of(party: Party) -> None:
    """Before changing who plays. Finished matches count, because a ruling can reopen one."""
    games = MatchGame.objects.filter(match__in=Match.objects.of(party), game__follower=None)
    latest = Game.objects.filter(pk__in=games.values("game")).select_for_update().order_by("pk")
    held: set[str] = set()
    # Whoever was waited for may have begun another game.
    while (locked := set(latest.values_list("pk", flat=True))) != held:
        held = locked
