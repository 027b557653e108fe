"""The welcome page's game. It lives in a signed cookie, so a visitor stores nothing here.

The cookie holds a random seed and the guesses. Only the site's key turns the seed into the secret.
"""

import secrets
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property
from random import Random

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from core.errors import Refused, Stale
from games.errors import AlreadyTried
from games.rules import CodeSpace, NotACode, score
from games.rules.options import OPEN_ENDED_ROUNDS
from games.solver.history import History
from games.wording.codes import explain_flaw

SPACE = CodeSpace()
SALT = "games.practice.trial"
DAYS_KEPT = 30


def cookie_name() -> str:
    """Follows the session's, so that two sites on one host do not disturb each other."""
    return f"{settings.SESSION_COOKIE_NAME}_trial"


def secret_from(seed: str) -> str:
    return SPACE.pick(Random(salted_hmac(SALT, seed, algorithm="sha256").digest()))


@sensitive_variables()
def read_guess(text: str, earlier: list[str], confirmed: str) -> str:
    """For a game with no other side. One that was tried before must be `confirmed`."""
    try:
        guess = SPACE.read(text)
    except NotACode as error:
        raise Refused(explain_flaw(error, SPACE)) from None
    if guess in earlier and guess != confirmed:
        message = _("You have already tried %(guess)s. Send it again if you mean it.")
        raise AlreadyTried(message % {"guess": guess}, guess)
    return guess


@dataclass(frozen=True)
class Trial:
    """The seed is drawn with the first guess, so that merely looking sets no cookie."""

    seed: str = ""
    guesses: list[str] = field(default_factory=list, repr=False)
    gave_up: bool = False

    @classmethod
    def load(cls, request: HttpRequest) -> "Trial":
        if not (kept := request.get_signed_cookie(cookie_name(), default="", salt=SALT)):
            return cls()
        seed, gave_up, *guesses = kept.split("-")
        return cls(seed, guesses, bool(gave_up))

    def save(self, response: HttpResponse) -> None:
        response.set_signed_cookie(
            cookie_name(),
            "-".join([self.seed, "gave_up" if self.gave_up else "", *self.guesses]),
            salt=SALT,
            max_age=timedelta(days=DAYS_KEPT),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )

    @cached_property
    def secret(self) -> str:
        return secret_from(self.seed)

    @property
    def history(self) -> History:
        return [(guess, score(self.secret, guess)) for guess in self.guesses]

    @property
    def is_cracked(self) -> bool:
        return self.secret in self.guesses

    @property
    def is_over(self) -> bool:
        return self.is_cracked or self.gave_up or len(self.guesses) >= OPEN_ENDED_ROUNDS

    @property
    def turn_number(self) -> int:
        return len(self.guesses) + 1

    @sensitive_variables()
    def after_guess(self, text: str, *, turn: str, confirmed: str) -> "Trial":
        if self.is_over or turn != str(self.turn_number):
            raise Stale(_("That turn has been played already. Here is the game as it is now."))
        guess = read_guess(text, self.guesses, confirmed)
        return Trial(self.seed or secrets.token_hex(16), [*self.guesses, guess])

    def after_giving_up(self) -> "Trial":
        return replace(self, gave_up=True) if self.guesses else self


def trial_context(trial: Trial) -> dict[str, object]:
    """All that a template learns of the game: the secret only once it is over."""
    return {
        "history": trial.history,
        "turn_number": trial.turn_number,
        "is_cracked": trial.is_cracked,
        "revealed": trial.secret if trial.is_over else "",
    }
