"""The answer to a reply: what came of it, and then all that turn or result mail would say."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.mail import reader_of
from games.mail.asks import Ask, ask_of
from games.mail.results import describe_result
from games.mail.sheets import mailed
from games.mail.threads import side_to_write_to, write_in_thread
from games.mail.turns import describe_turn
from games.models import Game, Side
from games.pictures import Picture, picture_of
from games.rules import Action
from games.services import inbox, notices
from notifications.letters import Letter, absolute_url
from notifications.models import OutgoingMail


def read_games(mails: list[OutgoingMail]) -> None:
    games = Game.objects.filter(pk__in=[_asked(mail).game_id for mail in mails]).read_whole()
    for mail in mails:
        game = mail.read_ahead = games.get(_asked(mail).game_id)
        side = game.side_of(reader_of(mail)) if game else None
        if side and (ask := _ask_again(side, mail)):
            mail.expected_action = ask.action


def compose_answer(mail: OutgoingMail, now: datetime) -> Letter | None:
    game_id = _asked(mail).game_id
    if side := side_to_write_to(mail, game_id, now):
        letter = _answer(side, mail, now)
    else:
        letter = _turn_away(game_id, mail)
    return letter and replace(letter, answers=mail.payload["answers"])


def _answer(side: Side, mail: OutgoingMail, now: datetime) -> Letter | None:
    reader = reader_of(mail)
    picture = picture_of(side, reader, now)
    following = None if side.owes else _side_to_go_on_with(side.game, reader)
    ask = _ask_again(following or side, mail)
    if ask and inbox.is_too_late(following or side, now):
        ask = replace(ask, owed="")
    if mail.payload.get("from_stranger") and not _asked(mail).names_the_same_move(ask):
        return None
    verdict, problem = _why_not_played(mail)
    played, clue = ("", "") if problem else _what_was_played(_asked(mail), picture)
    context: dict[str, Any] = {
        "verdict": verdict,
        "problem": problem,
        "played": played,
        "clue": clue,
        "is_last": mail.payload.get("is_last"),
        "result": describe_result(side, picture) if picture.finish else None,
        "turn": None if picture.finish else describe_turn(picture),
        "next_turn": following and describe_turn(picture_of(following, reader, now)),
        "is_replay": following and following.game.is_replay,
        "url": absolute_url((following or side).game.get_absolute_url()),
    }
    news = (context["result"] or context["turn"])["preview"]
    context["preview"] = f"{verdict} {problem}" if problem else f"{played} {clue} {news}"
    letter = write_in_thread(side.game, "games/mail/answer", context, ask)
    told = [key for each in (side, following) if each for key in notices.keys_due(each, reader)]
    return replace(letter, replaces=told)


def _turn_away(game_id: str, mail: OutgoingMail) -> Letter | None:
    game = Game.objects.filter(pk=game_id).first()
    if not game or mail.payload.get("from_stranger"):
        return None
    return write_in_thread(game, "games/mail/left_the_team", {})


def _asked(mail: OutgoingMail) -> Ask:
    return Ask.from_action(mail.payload["action"])


def _ask_again(side: Side, mail: OutgoingMail) -> Ask | None:
    """A guess that was questioned goes through if it is the reply to this answer too."""
    ask = ask_of(side, reader_of(mail))
    if ask and ask.names_the_same_move(_asked(mail)):
        return replace(ask, confirmed=mail.payload.get("tried", ""))
    return ask


def _side_to_go_on_with(game: Game, reader: User) -> Side | None:
    """In the match's next game or a replay, which at own pace can begin before this one ends."""
    if not (game.is_over or game.own_pace):
        return None
    later = Side.objects.played_by(reader).to_move().filter(game__first_game=game.series_id)
    game_id = later.values_list("game", flat=True).first()
    return Game.objects.read(game_id).side_of(reader) if game_id else None


def _why_not_played(mail: OutgoingMail) -> tuple[str, str]:
    if mail.payload.get("from_stranger"):
        reason = _("We only take your moves from %(address)s.") % {"address": reader_of(mail).email}
        return _("A reply from another address was not played."), reason
    return _("Your reply was not played."), mail.payload.get("problem", "")


def _what_was_played(asked: Ask, picture: Picture) -> tuple[str, str]:
    """In two parts, so that a narrow screen does not break the clue."""
    if asked.owed == Action.SECRET:
        return _("We have picked your secret. You can see it when you open the game."), ""
    sheet = picture.theirs if asked.owed == Action.COUNT else picture.mine
    row = next(row for row in sheet.rows if row.number == asked.number)
    if asked.owed == Action.COUNT:
        sentence = _("You counted their guess %(guess)s:")
    elif row.lost and picture.space.is_words:
        sentence = _("Your guess %(guess)s repeats a letter, so you lost the turn.")
    elif row.lost and picture.space.is_pictures:
        sentence = _("Your guess %(guess)s repeats a picture, so you lost the turn.")
    elif row.lost:
        sentence = _("Your guess %(guess)s repeats a digit, so you lost the turn.")
    else:
        sentence = _("You guessed %(guess)s:") if row.clue else _("You guessed %(guess)s.")
    return sentence % {"guess": mailed(row, picture).guess}, row.clue_text and f"{row.clue_text}."
