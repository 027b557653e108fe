"""What a puzzle asks for, and what is wrong with an answer."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import CodeSpace
from games.solver.puzzles import BrokenClue
from puzzles.wording.phrases import AMOUNTS, Phrases, some_bulls, some_cows


def describe_code(space: CodeSpace) -> str:
    if space.is_words:
        return _("The code is a word with four different letters.")
    text = (
        _("The code has %(length)s different %(symbols)s and does not start with 0.")
        if space.is_digits and not space.leading_zero
        else _("The code has %(length)s different %(symbols)s.")
    )
    return text % {"length": AMOUNTS[space.length], "symbols": Phrases(space).noun()}


def explain_count(code: str, guess: str, space: CodeSpace) -> str:
    """Which of the guess's symbols are bulls, and which are cows."""
    phrases = Phrases(space)
    bulls = [symbol for symbol, hidden in zip(guess, code, strict=True) if symbol == hidden]
    cows = [symbol for symbol in guess if symbol in code and symbol not in bulls]
    sentences = []
    if bulls:
        text = ngettext("%s is a bull: right place.", "%s are bulls: right places.", len(bulls))
        sentences.append(text % phrases.names(bulls))
    if cows:
        text = ngettext(
            "%s is a cow: in the code, but in another place.",
            "%s are cows: in the code, but in other places.",
            len(cows),
        )
        sentences.append(text % phrases.names(cows))
    if not sentences:
        return _("None of the guess's %s is in the code.") % phrases.noun()
    return " ".join(str(capfirst(sentence)) for sentence in sentences)


def explain_break(broken: BrokenClue) -> str:
    """Which clue a wrong answer breaks, and how."""
    return _(
        "Clue %(n)s has %(bulls)s and %(cows)s. "
        "With your answer it would have %(your_bulls)s and %(your_cows)s."
    ) % {
        "n": broken.number,
        "bulls": some_bulls(broken.clue.bulls),
        "cows": some_cows(broken.clue.cows),
        "your_bulls": some_bulls(broken.would_get.bulls),
        "your_cows": some_cows(broken.would_get.cows),
    }
