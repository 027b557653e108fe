"""The guided game's script. Three steps teach counting, and three crack a secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.rules import Clue, CodeSpace, Variant, score
from games.rules.pad import Cell, Mark

SPACE = CodeSpace(Variant.THREE_DIGITS)
OPEN_SECRET = "472"
HIDDEN_SECRET = "645"


@dataclass(frozen=True)
class Choice:
    label: str
    reply: str
    is_right: bool = False


@dataclass(frozen=True)
class Step:
    """A question. With no choices, the answer is to guess the secret."""

    title: str
    story: str
    question: str
    choices: tuple[Choice, ...] = ()
    to_count: str = ""  # A guess to lay under the open secret.
    guesses: tuple[str, ...] = ()  # Those made so far at the hidden one.
    marks: Mapping[str, str] = field(default_factory=dict)

    @property
    def turns(self) -> list[tuple[str, Clue]]:
        return [(guess, score(HIDDEN_SECRET, guess)) for guess in self.guesses]

    @property
    def animals(self) -> list[str]:
        """What each digit of `to_count` counts as: "bull", "cow" or nothing."""
        return [
            "bull" if digit == above else "cow" if digit in OPEN_SECRET else ""
            for digit, above in zip(self.to_count, OPEN_SECRET, strict=True)
        ]


def steps() -> list[Step]:
    return _counting() + _cracking()


def _counting() -> list[Step]:
    not_in_it = _("%s is not in the secret at all. Try another.")
    return [
        Step(
            _("Find the bull"),
            _("I hide a secret of three different digits. You try to guess it. First, peek!"),
            _("Which digit is in the same place in both rows?"),
            (
                Choice("4", _("Yes! A right digit in the right place is a bull."), is_right=True),
                Choice("8", not_in_it % 8),
                Choice("5", not_in_it % 5),
            ),
            to_count="485",
        ),
        Step(
            _("Find the cow"),
            _("Here is a new guess. It has no bulls."),
            _("Which digit is in the secret, but in another place?"),
            (
                Choice("1", not_in_it % 1),
                Choice("2", _("Yes! A right digit in the wrong place is a cow."), is_right=True),
                Choice("9", not_in_it % 9),
            ),
            to_count="129",
        ),
        Step(
            _("Count the clue"),
            _("Every guess gets a clue. The clue says how many bulls and how many cows."),
            _("What is the clue for this guess?"),
            (
                Choice(_("3 bulls, 0 cows"), _("Only 4 is in the same place. Look again.")),
                Choice(_("1 bull, 1 cow"), _("Nearly! 2 and 7 are both in the secret.")),
                Choice(
                    _("1 bull, 2 cows"),
                    _("Yes! 4 is a bull. 2 and 7 are cows. A clue says how many, but never which."),
                    is_right=True,
                ),
            ),
            to_count="427",
        ),
    ]


def _cracking() -> list[Step]:
    first_clue = dict.fromkeys("123", Mark.OUT)
    second_clue = dict.fromkeys("456", Mark.IN) | _not_here("456")
    return [
        Step(
            _("No more peeking"),
            _("Now I have a new secret, and you cannot see it. Here is your first guess."),
            _("What does the clue tell you about 1, 2 and 3?"),
            (
                Choice(_("They are in the secret"), _("Then they would be bulls or cows.")),
                Choice(
                    _("They are not in the secret"),
                    _("Yes! No bulls and no cows is good news. You can cross them all out."),
                    is_right=True,
                ),
            ),
            guesses=("123",),
        ),
        Step(
            _("Use the clues"),
            _("Three cows! You have found all three digits, but each is in the wrong place."),
            _("Which of these could be the secret?"),
            (
                Choice("465", _("4 cannot be first. If it were, the last clue would have a bull.")),
                Choice("564", _("Yes! It has 4, 5 and 6, and each one has moved."), is_right=True),
                Choice("789", _("The secret has 4, 5 and 6 in it. Try another.")),
            ),
            guesses=("123", "456"),
            marks=first_clue | second_clue,
        ),
        Step(
            _("Crack it"),
            _("Three cows again! Look at the pad. Each of your digits has just one place left."),
            _("What is the secret?"),
            guesses=("123", "456", "564"),
            marks=first_clue | second_clue | _not_here("564"),
        ),
    ]


def _not_here(guess: str) -> dict[str, Mark]:
    return {Cell(digit, place).key: Mark.NOT_HERE for place, digit in enumerate(guess, 1)}
