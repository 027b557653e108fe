"""Set phrases between strangers, during a game and for a while after it."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from games.models import Game
from games.services.pages import refresh_pages
from games.services.transactions import at_the_board
from lobby.models import Block, Remark

Phrase = Remark.Phrase
DURING = (
    Phrase.HELLO,
    Phrase.GOOD_LUCK,
    Phrase.NICE_GUESS,
    Phrase.THINKING,
    Phrase.SORRY,
    Phrase.THANKS,
)
AFTER = (Phrase.GOOD_GAME, Phrase.WELL_PLAYED, Phrase.THANKS, Phrase.GOODBYE)
# For each player, so that phrases cannot be used to pester, or strung together into a code.
MOST_DURING, MOST_AFTER = 8, 3
OPEN_AFTER_THE_END = timedelta(days=7)


def say(*, game_id: str, player: User, phrase: str, now: datetime) -> Game:
    with at_the_board(game_id, player, now) as side:
        game = side.game
        if not game.is_between_strangers or phrase not in Phrase.values:
            raise Refused(_("Choose one of the phrases on the page."))
        said = list(Remark.objects.filter(game=game, author=player).order_by("pk"))
        if not phrases_left(game, said, now):
            raise Stale(_("You cannot say any more in this game."))
        if not (said and said[-1].phrase == phrase):
            Remark.objects.create(game=game, author=player, phrase=phrase, said_at=now)
            refresh_pages(*game.sides, in_private=True)
        return game


def phrases_left(game: Game, said: list[Remark], now: datetime) -> tuple[Remark.Phrase, ...]:
    """What a player who has `said` these is offered."""
    if not (end := game.finished_at):
        return DURING if len(said) < MOST_DURING else ()
    since = sum(remark.said_at >= end for remark in said)
    return AFTER if since < MOST_AFTER and now < end + OPEN_AFTER_THE_END else ()


def heard_by(viewer: User, game: Game) -> list[Remark]:
    """A block silences both ways, and the speaker is not told."""
    blocks = Block.objects.between(viewer, OuterRef("author"))
    return list(Remark.objects.filter(~Exists(blocks), game=game).order_by("pk"))


def export(user: User) -> dict[str, Any]:
    return {
        "set_phrases_sent": [
            {"game": remark.game_id, "phrase": str(remark), "at": remark.said_at.isoformat()}
            for remark in Remark.objects.filter(author=user).order_by("pk")
        ]
    }


def erase(user: User, now: datetime) -> None:
    Remark.objects.filter(author=user).delete()
