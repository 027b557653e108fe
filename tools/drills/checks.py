"""What must hold after any fault. Each check gives one line for each thing that is wrong."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from games import rules
from games.models import Game, Turn
from notifications.models import OutgoingMail, Status
from tools.drills.traffic import Move


def moves_are_stored_once(acknowledged: Iterable[Move]) -> Iterator[str]:
    sent = Counter(acknowledged)
    rows = Turn.objects.values_list("game_id", "seat", "number", "guess")
    stored = Counter(Move(*row) for row in rows)
    yield from (f"Acknowledged, but lost: {move}" for move in sent - stored)
    yield from (f"Stored more often than it was made: {move}" for move in stored - sent)


def games_are_legal() -> Iterator[str]:
    for game in Game.objects.all():
        if flaw := _flaw_in(game):
            yield f"Game {game.pk} {flaw}"


def _flaw_in(game: Game) -> str | None:
    """Play it again from its secrets, and compare all that is stored with what the rules say."""
    if len(game.sides) != 2:
        return "does not have two sides"
    position = replace(game.position(), turns=())
    for turn in game.turns:
        seat = rules.Seat(turn.seat)
        try:
            replayed = rules.take_turn(position, seat, turn.guess)
        except (rules.OutOfTurn, rules.NotACode) as error:
            return f"has an illegal turn: {type(error).__name__}"
        position = position.after(replayed)
        if replayed != turn.as_played() or turn.number != len(position.turns_of(seat)):
            return "has a turn with the wrong clue or number"
    owed = rules.owed(position)
    for side in game.sides:
        if side.owes != owed.get(side.place, "") or bool(side.deadline) != bool(side.owes):
            return "is waiting for the wrong side"
        if side.next_turn_number != len(position.turns_of(side.place)) + 1:
            return "expects the wrong turn next"
    if (game.result.outcome if game.result else None) != rules.outcome(position):
        return "has the wrong result"
    return None


def due_mail_has_arrived(message_ids: Collection[str]) -> Iterator[str]:
    """What is due is worked out from the games, so a mail that was never queued is missed too."""
    mails = list(OutgoingMail.objects.all())
    for mail in mails:
        if mail.status != Status.DROPPED and mail.message_id not in message_ids:
            yield f"Mail {mail.key} is {mail.status}, and has not arrived"
    arrived = [mail.key for mail in mails if mail.message_id in message_ids]
    for game in Game.objects.all():
        for side in game.sides:
            # By key, not kind: the challenger hears of the first turn in the mail of acceptance.
            key = f"result:{side.pk}:" if game.is_over else side.mail_key
            if (game.is_over or side.owes) and not any(each.startswith(key) for each in arrived):
                news = "result" if game.is_over else "turn"
                yield f"No {news} mail reached seat {side.seat} of game {game.pk}"
