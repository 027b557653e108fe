"""Checking what players and referees write."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from accounts.models import User
from accounts.name_check import NameCheck
from accounts.names import names_seen_by
from core.errors import Refused
from disputes.models import Kind, Preset
from disputes.models.cases import NOTE_LIMIT
from disputes.models.rulings import REASON_LIMIT
from disputes.rules import names_the_pictures, spells_out
from games.models import Game

OPENING_PRESETS: dict[str, tuple[Preset, ...]] = {
    Kind.QUESTION: (Preset.DOES_NOT_FIT, Preset.PLEASE_CHECK),
    Kind.REPORT: (Preset.OUTSIDE_HELP, Preset.WRONG_PERSON, Preset.SOMETHING_ELSE),
}
ANSWER_PRESETS: dict[str, tuple[Preset, ...]] = {
    Kind.QUESTION: (Preset.COUNTED_AGAIN, Preset.NOT_SURE),
    Kind.FINAL_CHECK: (Preset.COUNTED_AGAIN, Preset.NOT_SURE),
    Kind.REPORT: (Preset.NOT_SO, Preset.SORRY, Preset.NOT_SURE),
}


@dataclass(frozen=True)
class Words:
    """A player's note or answer."""

    preset: str = ""
    text: str = ""

    def __bool__(self) -> bool:
        return bool(self.preset or self.text)


def checked_words(game: Game, words: Words, presets: tuple[Preset, ...]) -> Words:
    """Never compare these with a secret: a refusal would tell the player that they had it."""
    if words.preset and words.preset not in presets:
        raise Refused(_("Choose one of the sentences in the list."))
    text = _within(words.text, NOTE_LIMIT)
    if text and game.presets_only:
        raise Refused(_("In this game you choose a sentence from the list, and type nothing."))
    return Words(words.preset, text)


def may_type_a_reason(game: Game, referee: User) -> bool:
    """Anyone can organise a league that is open to all, and is a stranger to its players."""
    return referee.is_superuser or not (game.organisation_id and game.is_between_strangers)


@sensitive_variables()
def checked_reason(game: Game, referee: User, reason: str) -> str:
    if not may_type_a_reason(game, referee):
        raise Refused(_("In a league that is open to all, a ruling gives the usual reason."))
    reason = _within(reason, REASON_LIMIT)
    if not reason:
        raise Refused(_("Give a reason. Both sides will read it."))
    gives_away = names_the_pictures if game.space.is_pictures else spells_out
    if not game.is_over and any(gives_away(reason, side.secret) for side in game.sides):
        raise Refused(
            _("That reason spells out a secret, and both sides will read it. Please reword it.")
        )
    if name := _pupils_name_in(reason, game, referee):
        message = _("Please leave out “%(name)s”. A pupil's name must not go on the record.")
        raise Refused(message % {"name": name})
    return reason


def _pupils_name_in(reason: str, game: Game, referee: User) -> str | None:
    """Another school may read a reason, and it outlasts the pupil's erasure."""
    pupils = [member.user for member in game.members if member.user.is_pupil]
    names = names_seen_by(referee, pupils)
    guarded = [names[pupil.pk].replace(pupil.display_name, "") for pupil in pupils]
    return NameCheck(guarded).found_in(reason)


def _within(text: str, limit: int) -> str:
    # PostgreSQL stores no NUL, and browsers count a line break as one character but send two.
    text = " ".join(text.replace("\0", "").split())
    if len(text) > limit:
        message = _("That has %(length)s characters. Shorten it to %(limit)s.")
        raise Refused(message % {"length": len(text), "limit": limit})
    return text
