"""Game mail, written when it is sent, so that it is either current or dropped."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games import hooks
from games.errors import NotPlaying
from games.models import Game, Side
from games.pictures import Picture, PicturedTurn, picture_of, side_seen_by
from games.services import clocks, notices
from games.wording import status
from games.wording.codes import owed_in_words
from games.wording.endings import headline
from games.wording.sides import opponent_names, side_names
from notifications import letters, outbox
from notifications.hooks import DigestItem
from notifications.models import OutgoingMail

# The digest itself knows which results it has told of. This only bounds the search.
RECENT = timedelta(days=14)


@dataclass(frozen=True)
class MailedTurn:
    """A turn as mail may show it."""

    round: int | None
    guess: str
    clue: str


def read_games(mails: list[OutgoingMail]) -> None:
    games = Game.objects.filter(pk__in=[mail.payload["game"] for mail in mails]).read_whole()
    for mail in mails:
        mail.read_ahead = games.get(mail.payload["game"])


def compose_turn(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    side = _side_still_owing(mail, now)
    if side and side.deadline_moves == mail.payload.get("moves", 0):
        return _ask_to_move(side, mail, now, is_reminder=False)
    # It is out of date, but the result that came with it may still be news.
    earlier_side = _side_in_previous(mail)
    if earlier_side and not notices.has_own_result_mail(earlier_side, reader_of(mail)):
        return _give_result(earlier_side, reader_of(mail), now)
    return None


def compose_reminder(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    side = _side_still_owing(mail, now)
    # If it has been given time since, another reminder will come.
    return _ask_to_move(side, mail, now, is_reminder=True) if side and side.reminded else None


def compose_result(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    game = Game.objects.get(pk=mail.payload["game"])
    side = game.side_of(reader_of(mail))
    if not side or game.times_told != mail.payload.get("told", 1):
        return None
    is_correction = game.times_told > 1
    # The next game's first turn mail gives this result, so that one mail says both.
    if not is_correction and _side_in_follower(game, reader_of(mail)):
        return None
    return _give_result(side, reader_of(mail), now, is_correction=is_correction)


def digest_items(user: User, now: datetime) -> list[DigestItem]:
    mine = Side.objects.played_by(user).select_related("game__result", "game__calendar")
    between_people = mine.exclude(game__side__computer_level__gt="")
    to_move = [
        side
        for side in between_people.to_move()
        if is_playing_day(side.game, now) and not side.counts_minutes
    ]
    finished = list(between_people.filter(game__finished_at__gte=now - RECENT))
    names = opponent_names(to_move + finished, None)
    return [
        DigestItem(
            title=_("Your game with %(name)s") % {"name": names[side.pk]},
            detail=headline(outcome, side.place)
            if (outcome := side.game.outcome)
            else owed_in_words(side.owes),
            path=reverse("games:game", args=[side.game_id]),
            due=side.deadline,
            happened_at=side.game.finished_at,
        )
        for side in to_move + finished
    ]


def write_in_thread(game: Game, template: str, context: dict[str, Any]) -> letters.Letter:
    """All mail about one game has one subject and one thread, and a `url` that leads to it."""
    first, second = side_names(game, None)
    return letters.write(
        template,
        {"url": letters.absolute_url(game.get_absolute_url()), **context},
        subject=_("Bulls and Cows: %(first)s v %(second)s") % {"first": first, "second": second},
        thread=f"game-{game.pk}",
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


def reader_of(mail: OutgoingMail) -> User:
    assert mail.user, "A notice is always addressed to an account."
    return mail.user


def _give_result(
    side: Side, reader: User, now: datetime, *, is_correction: bool = False
) -> letters.Letter:
    picture = picture_of(side, reader, now)
    return write_in_thread(
        side.game,
        "games/mail/result",
        {
            "finish": picture.finish,
            "is_correction": is_correction,
            "opponent": picture.theirs.name,
            "notes": result_notes(side),
            "their_secret": picture.theirs.secret,
            "sheet": [_line(row, hide_crack=False) for row in picture.mine.standing],
        },
    )


def _side_in_previous(mail: OutgoingMail) -> Side | None:
    """For a game's first turn mail: the reader's side in the game that it follows."""
    if mail.payload["clock"] != 1 or mail.payload.get("moves"):
        return None
    previous = Game.objects.filter(follower=mail.payload["game"]).first()
    return previous.side_of(reader_of(mail)) if previous else None


def _side_in_follower(game: Game, reader: User) -> Side | None:
    """Unless its clock of minutes started at once, and so with no mail."""
    unmailed = Q(starts_at_once=True, turn_minutes__isnull=False)
    follower = Game.objects.filter(follows=game).exclude(unmailed).first()
    return follower.side_of(reader) if follower else None


def _side_still_owing(mail: OutgoingMail, now: datetime) -> Side | None:
    side = side_to_write_to(mail, mail.payload["game"], now)
    if side and side.clock_number == mail.payload["clock"] and side.owes and side.game.is_running:
        return side
    return None


def _ask_to_move(
    side: Side, mail: OutgoingMail, now: datetime, *, is_reminder: bool
) -> letters.Letter:
    picture = picture_of(side, reader_of(mail), now)
    is_further_notice = bool(side.deadline_moves and side.deadline and not is_reminder)
    return write_in_thread(
        side.game,
        "games/mail/turn",
        {
            "is_reminder": is_reminder,
            "has_moved": is_further_notice and outbox.was_sent(side.mail_key, mail.user_id),
            "status": status.status(picture),
            "situation": status.situation(picture),
            "opponent": picture.theirs.name,
            "their_last": _their_last_turn(picture),
            "sheet": [_line(row, hide_crack=True) for row in picture.mine.standing],
            "deadline": picture.mine.deadline,
            "previous": None if is_reminder else _previous_game(side.game, mail, now),
            "is_replay": side.game.is_replay,
        },
    )


def _previous_game(game: Game, mail: OutgoingMail, now: datetime) -> dict[str, Any] | None:
    earlier_side = _side_in_previous(mail) if game.follows_id else None
    if not earlier_side:
        return None
    finish = picture_of(earlier_side, reader_of(mail), now).finish
    return {"finish": finish, "notes": result_notes(earlier_side)}


def result_notes(side: Side) -> list[str]:
    return [note for notes_for in hooks.result_notes for note in notes_for(side)]


def _their_last_turn(picture: Picture) -> MailedTurn | None:
    rows = picture.theirs.standing
    return _line(rows[-1], hide_crack=True) if rows else None


def _line(row: PicturedTurn, *, hide_crack: bool) -> MailedTurn:
    if row.lost:
        return MailedTurn(row.round, row.guess, _("turn lost"))
    # A guess that cracks a secret is that secret, and mail is not a safe place for a live one.
    guess = "*" * len(row.guess) if row.cracked and hide_crack else row.guess
    return MailedTurn(row.round, guess, row.clue_text or _("not counted yet"))


def is_playing_day(game: Game, now: datetime) -> bool:
    if not game.calendar:
        return True
    calendar = game.calendar.open_days()
    return calendar.is_open(calendar.day_of(now))
