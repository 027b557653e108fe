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


def bulls_and_cows(code: str, guess: str) -> tuple[list[str], list[str]]:
    bulls = [symbol for symbol, hidden in zip(guess, code, strict=True) if symbol == hidden]
    return bulls, [symbol for symbol in guess if symbol in code and symbol not in bulls]


def explain_count(code: str, guess: str, space: CodeSpace) -> str:
    """Which of the guess's symbols are bulls, and which are cows."""
    phrases = Phrases(space)
    bulls, cows = bulls_and_cows(code, guess)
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


def explain_break(answer: str, broken: BrokenClue, space: CodeSpace) -> str:
    """Which clue a wrong answer breaks, and how."""
    phrases = Phrases(space)

    def counted(amount: str, symbols: list[str]) -> str:
        return f"{amount} ({phrases.names(symbols)})" if symbols else amount

    bulls, cows = bulls_and_cows(answer, broken.guess)
    return _(
        "Clue %(n)s has %(bulls)s and %(cows)s. "
        "With your answer it would have %(your_bulls)s and %(your_cows)s."
    ) % {
        "n": broken.number,
        "bulls": some_bulls(broken.clue.bulls),
        "cows": some_cows(broken.clue.cows),
        "your_bulls": counted(some_bulls(len(bulls)), bulls),
        "your_cows": counted(some_cows(len(cows)), cows),
    }
