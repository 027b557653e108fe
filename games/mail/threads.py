"""What all mail about one game shares."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import NotPlaying
from games.mail import reader_of
from games.mail.asks import Ask
from games.models import Game, Side
from games.pictures import side_seen_by
from games.services import clocks
from games.wording.sides import side_names
from notifications import letters
from notifications.models import OutgoingMail


def thread_of(game_id: str) -> str:
    return f"game-{game_id}"


def write_in_thread(
    game: Game, template: str, context: dict[str, Any], ask: Ask | None = None
) -> letters.Letter:
    """One subject and one thread, a `url` that leads to the game, and `how_to_reply` if it may."""
    first, second = side_names(game, None)
    shared = {
        "url": letters.absolute_url(game.get_absolute_url()),
        "how_to_reply": ask.in_words(game.space) if ask else "",
    }
    return letters.write(
        template,
        shared | context,
        subject=_("Bulls and Cows: %(first)s v %(second)s") % {"first": first, "second": second},
        thread=thread_of(game.pk),
        reply_action=ask.action if ask else "",
    )


def side_to_write_to(mail: OutgoingMail, game_id: str, now: datetime) -> Side | None:
    """The reader's side. If we held this mail up, its deadline already makes up for that."""
    if mail.held_since:
        with transaction.atomic():
            for side in Game.objects.lock(game_id).sides:
                clocks.give_back_mail_delay(side, now)
    elif isinstance(mail.read_ahead, Game):
        return mail.read_ahead.side_of(reader_of(mail))
    try:
        return side_seen_by(reader_of(mail), game_id)
    except NotPlaying:
        return None
