"""The welcome page's game. It lives in a signed cookie, so a visitor stores nothing here.

The cookie holds a random seed, the variant and the guesses. Only the site's key turns the seed
into the secret.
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
from games.rules import CodeSpace, NotACode, Variant, score
from games.rules.options import OPEN_ENDED_ROUNDS
from games.solver.history import History
from games.wording.codes import code_in_words, explain_flaw
from games.wording.options import describe_secret

SPACE = CodeSpace()
SALT = "games.practice.trial"
DAYS_KEPT = 30


def cookie_name() -> str:
    """Follows the session's, so that two sites on one host do not disturb each other."""
    return f"{settings.SESSION_COOKIE_NAME}_trial"


def secret_from(seed: str, space: CodeSpace = SPACE) -> str:
    return space.pick(Random(salted_hmac(SALT, seed, algorithm="sha256").digest()))


@sensitive_variables()
def read_guess(text: str, earlier: list[str], confirmed: str, space: CodeSpace = SPACE) -> str:
    """For a game with no other side. One that was tried before must be `confirmed`."""
    try:
        guess = space.read(text)
    except NotACode as error:
        raise Refused(explain_flaw(error, space)) from None
    if guess in earlier and guess != confirmed:
        message = _("You have already tried %(guess)s. Send it again if you mean it.")
        raise AlreadyTried(message % {"guess": code_in_words(guess, space)}, guess)
    return guess


@dataclass(frozen=True)
class Trial:
    """The seed is drawn with the first guess, so that merely looking sets no cookie."""

    seed: str = ""
    guesses: list[str] = field(default_factory=list, repr=False)
    gave_up: bool = False
    space: CodeSpace = SPACE

    @classmethod
    def load(cls, request: HttpRequest) -> "Trial":
        if not (kept := request.get_signed_cookie(cookie_name(), default="", salt=SALT)):
            return cls()
        game, gave_up, *guesses = kept.split("-")
        seed, _dot, variant = game.partition(".")
        return cls(seed, guesses, bool(gave_up), CodeSpace(Variant(variant or SPACE.variant)))

    def switched_to(self, variant: str) -> "Trial":
        """A new game, if this names another variant. The old one is kept until a guess is made."""
        if variant == self.space.variant or variant not in list(Variant):
            return self
        return Trial(space=CodeSpace(Variant(variant)))

    def save(self, response: HttpResponse) -> None:
        game = f"{self.seed}.{self.space.variant}"
        response.set_signed_cookie(
            cookie_name(),
            "-".join([game, "gave_up" if self.gave_up else "", *self.guesses]),
            salt=SALT,
            max_age=timedelta(days=DAYS_KEPT),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )

    @cached_property
    def secret(self) -> str:
        return secret_from(self.seed, self.space)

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
        guess = read_guess(text, self.guesses, confirmed, self.space)
        return replace(
            self, seed=self.seed or secrets.token_hex(16), guesses=[*self.guesses, guess]
        )

    def after_giving_up(self) -> "Trial":
        return replace(self, gave_up=True) if self.guesses else self


def trial_context(trial: Trial) -> dict[str, object]:
    """All that a template learns of the game: the secret only once it is over."""
    return {
        "space": trial.space,
        "shape": describe_secret(trial.space),
        "history": trial.history,
        "turn_number": trial.turn_number,
        "is_cracked": trial.is_cracked,
        "revealed": trial.secret if trial.is_over else "",
    }
