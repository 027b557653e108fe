"""A hint as sentences: its reason, then what follows."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.rules import Clue, CodeSpace
from games.solver.puzzles import Hint, Marks, Method
from puzzles.wording.phrases import Phrases
from puzzles.wording.reasons import Reasons

LONGEST_LIST = 6


@dataclass(frozen=True)
class Explanation:
    reason: str
    conclusion: str
    working: tuple[str, ...] = ()  # What comes between them, after a "suppose".
    clues: tuple[int, ...] = ()  # The ones to look at.

    def __str__(self) -> str:
        return " ".join(filter(None, (self.reason, *self.working, self.conclusion)))


def explain(hint: Hint, space: CodeSpace, clues: Sequence[tuple[str, Clue]]) -> Explanation:
    phrases = Phrases(space)
    if hint.method == Method.SUPPOSE:
        supposed, *steps = hint.trial
        return Explanation(
            _("Suppose that %s.") % phrases.state(supposed.shows)
            + _squeezed_out(supposed, phrases),
            _("That cannot be, so %s.") % phrases.state(hint.shows) + _squeezed_out(hint, phrases),
            tuple(str(explain(step, space, clues)) for step in steps),
            hint.clues,
        )
    reason = str(Reasons(phrases, clues, hint))
    return Explanation(reason, _conclusion(hint, phrases), clues=hint.clues)


def _conclusion(hint: Hint, phrases: Phrases) -> str:
    if hint.shows == Marks():  # A dead end.
        return ""
    if hint.method == Method.ALL_FOUND:
        return _("So no other %s is in the code.") % phrases.noun(1)
    if len(hint.shows.ruled_out) > LONGEST_LIST:
        left = [symbol for symbol in phrases.space.alphabet if symbol not in hint.after.ruled_out]
        return _("So only %s can be in the code.") % phrases.names(left)
    return _("So %s.") % phrases.state(hint.shows) + _squeezed_out(hint, phrases)


def _squeezed_out(hint: Hint, phrases: Phrases) -> str:
    """A symbol may lose its last place to this step, and later hints take it as ruled out."""
    told = hint.before.ruled_out + hint.shows.ruled_out + hint.after.ruled_in
    symbols = [symbol for symbol in hint.after.ruled_out if symbol not in told]
    if not symbols or len(hint.after.placed) == phrases.space.length:
        return ""
    return " " + _("That leaves no place for %s.") % phrases.names(symbols)
