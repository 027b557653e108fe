"""What a mail asks its reader to reply with."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Side
from games.rules import Action, CodeSpace
from games.services import notices
from games.wording.codes import list_pictures
from notifications.availability import takes_replies


@dataclass(frozen=True)
class Ask:
    """It names what a reply answers, as the page's form does.

    With nothing `owed` it invites no reply, and one that comes anyway is only answered.
    """

    game_id: str
    owed: str
    number: int  # Of the turn to guess or count.
    confirmed: str = ""  # A guess that the reader has been asked whether they mean.

    @classmethod
    def from_action(cls, action: str) -> "Ask":
        _kind, game_id, owed, number, confirmed = action.split(":")
        return cls(game_id, owed, int(number), confirmed)

    @property
    def action(self) -> str:
        return f"{notices.ANSWER}:{self.game_id}:{self.owed}:{self.number}:{self.confirmed}"

    def names_the_same_move(self, other: "Ask | None") -> bool:
        move = (self.game_id, self.owed, self.number)
        return bool(self.owed and other and move == (other.game_id, other.owed, other.number))

    def in_words(self, space: CodeSpace) -> str:
        if self.owed == Action.GUESS and space.is_pictures:
            text = _(
                "Reply with the names of %(n)s pictures, alone on the first line. "
                "The pictures are %(names)s."
            )
            return text % {"n": space.length, "names": list_pictures()}
        if self.owed == Action.GUESS:
            return _("Reply with your guess, alone on the first line.")
        if self.owed == Action.COUNT:
            return _("Reply with your count of their guess, like this: 1 bull 2 cows")
        if self.owed == Action.SECRET:
            return _(
                "Reply with the word “pick”, and we will pick your secret. To choose your own, "
                "open the game. Never put a secret in an email."
            )
        return ""


def ask_of(side: Side, reader: User) -> Ask | None:
    """None if no reply could be played in this game, and so none should be able to reach it."""
    game = side.game
    if not takes_replies() or game.turn_minutes or game.is_over:
        return None
    owed = side.owes if game.is_running and side.spokesperson_id == reader.pk else ""
    if owed == Action.COUNT:
        return Ask(game.pk, owed, next(turn.number for turn in game.turns if turn.awaits_count))
    return Ask(game.pk, owed, side.next_turn_number)
