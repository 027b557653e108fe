"""The welcome page's game. It lives in the session, which stays on the server."""

from dataclasses import asdict, dataclass, field, replace

from django.contrib.sessions.backends.base import SessionBase
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from games.errors import AlreadyTried, Refused, Stale
from games.rules import CodeSpace, NotACode, score
from games.rules.options import OPEN_ENDED_ROUNDS
from games.services.starting import pick_secret
from games.solver.history import History
from games.wording.codes import explain_flaw

SPACE = CodeSpace()
SESSION_KEY = "trial"


@dataclass(frozen=True)
class Trial:
    """The secret is drawn with the first guess, so that merely looking stores nothing."""

    secret: str = field(default="", repr=False)
    guesses: list[str] = field(default_factory=list, repr=False)
    gave_up: bool = False

    @classmethod
    def load(cls, session: SessionBase) -> "Trial":
        return cls(**session.get(SESSION_KEY, {}))

    def save(self, session: SessionBase) -> None:
        session[SESSION_KEY] = asdict(self)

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
        try:
            guess = SPACE.read(text)
        except NotACode as error:
            raise Refused(explain_flaw(error, SPACE)) from None
        if guess in self.guesses and guess != confirmed:
            message = _("You have already tried %(guess)s. Send it again if you mean it.")
            raise AlreadyTried(message % {"guess": guess}, guess)
        return Trial(self.secret or pick_secret(SPACE), [*self.guesses, guess])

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
