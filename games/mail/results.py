"""Mail that says how a game ended."""

from datetime import datetime
from typing import Any

from django.db.models import Q

from accounts.models import User
from games import hooks
from games.mail import reader_of
from games.mail.sheets import my_sheet
from games.mail.threads import write_in_thread
from games.models import Game, Side
from games.pictures import Picture, picture_of
from games.wording.codes import code_in_words
from notifications.letters import Letter
from notifications.models import OutgoingMail


def compose_result(mail: OutgoingMail, now: datetime) -> Letter | None:
    game = Game.objects.get(pk=mail.payload["game"])
    side = game.side_of(reader_of(mail))
    if not side or game.times_told != mail.payload.get("told", 1):
        return None
    is_correction = game.times_told > 1
    # The next game's first turn mail gives this result, so that one mail says both.
    if not is_correction and _side_in_follower(game, reader_of(mail)):
        return None
    return give_result(side, reader_of(mail), now, is_correction=is_correction)


def give_result(side: Side, reader: User, now: datetime, *, is_correction: bool = False) -> Letter:
    result = describe_result(side, picture_of(side, reader, now))
    context = {"result": result, "is_correction": is_correction, "preview": result["preview"]}
    return write_in_thread(side.game, "games/mail/result", context)


def describe_result(side: Side, picture: Picture) -> dict[str, Any]:
    assert picture.finish
    return {
        "finish": picture.finish,
        "opponent": picture.theirs.name,
        "notes": result_notes(side),
        "their_secret": code_in_words(picture.theirs.secret, picture.space),
        "sheet": my_sheet(picture),
        "preview": f"{picture.finish.headline.rstrip('.')} · {picture.finish.explanation}",
    }


def result_notes(side: Side) -> list[str]:
    return [note for notes_for in hooks.result_notes for note in notes_for(side)]


def _side_in_follower(game: Game, reader: User) -> Side | None:
    """Unless its clock of minutes started at once, and so with no mail."""
    unmailed = Q(starts_at_once=True, turn_minutes__isnull=False)
    follower = Game.objects.filter(follows=game).exclude(unmailed).first()
    return follower.side_of(reader) if follower else None
