"""Turns as mail may show them."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.pictures import Picture, PicturedTurn
from games.wording.codes import code_in_words


@dataclass(frozen=True)
class MailedTurn:
    round: int | None
    guess: str
    clue: str


def mailed(row: PicturedTurn, picture: Picture) -> MailedTurn:
    guess = code_in_words(row.guess, picture.space)
    if row.lost:
        return MailedTurn(row.round, guess, _("turn lost"))
    # A guess that cracks a secret is that secret, and mail is not a safe place for a live one.
    if row.cracked and not picture.finish:
        guess = "*" * len(row.guess)
    return MailedTurn(row.round, guess, row.clue_text or _("not counted yet"))


def my_sheet(picture: Picture) -> list[MailedTurn]:
    return [mailed(row, picture) for row in picture.mine.standing]
