"""Words for codes and clues, and for what can be wrong with them."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import Action, Clue, CodeSpace, Flaw, NotACode


def ask_for_code(space: CodeSpace) -> str:
    if space.is_words:
        return _("Pick a word with four different letters.")
    if space.length == 5:
        return _("Pick five different digits.")
    return _("Pick four different digits.")


def explain_flaw(error: NotACode, space: CodeSpace) -> str:
    """What is wrong, then what to do."""
    if error.flaw == Flaw.LEADING_ZERO:
        return _("In this game a code cannot start with 0. Put another digit first.")
    if error.flaw == Flaw.UNKNOWN_WORD:
        return _("“%(word)s” is not in our word list. Try another word.") % {"word": error.text}
    return f"{_name_flaw(error, space)} {ask_for_code(space)}"


def _name_flaw(error: NotACode, space: CodeSpace) -> str:
    if error.flaw == Flaw.EMPTY:
        return _("The box is empty.")
    if error.flaw == Flaw.WRONG_LENGTH:
        length = len(error.text)
        if space.is_words:
            return ngettext("That is %(n)s letter.", "That is %(n)s letters.", length) % {
                "n": length
            }
        return ngettext("That is %(n)s digit.", "That is %(n)s digits.", length) % {"n": length}
    values = {"symbol": error.symbol, "n": error.text.count(error.symbol)}
    if error.flaw == Flaw.WRONG_SYMBOL:
        if not error.symbol.isprintable():
            return _("That has a hidden character in it.")
        if space.is_words:
            return _("“%(symbol)s” is not a letter from a to z.") % values
        return _("“%(symbol)s” is not a digit.") % values
    if values["n"] == 2:
        return _("You used %(symbol)s twice.") % values
    return _("You used %(symbol)s more than once.") % values


def bulls_in_words(bulls: int) -> str:
    return ngettext("%(n)s bull", "%(n)s bulls", bulls) % {"n": bulls}


def cows_in_words(cows: int) -> str:
    return ngettext("%(n)s cow", "%(n)s cows", cows) % {"n": cows}


def clue_in_words(clue: Clue) -> str:
    return f"{bulls_in_words(clue.bulls)}, {cows_in_words(clue.cows)}"


def explain_impossible_clue(clue: Clue, space: CodeSpace) -> str:
    values = {"clue": clue_in_words(clue), "length": space.length}
    if sum(clue) == space.length:
        return (
            _(
                "%(clue)s cannot happen: with every other place taken by a bull, the cow has "
                "nowhere to go. Count again."
            )
            % values
        )
    return (
        _("%(clue)s cannot happen: bulls and cows add up to %(length)s at most. Count again.")
        % values
    )


def owed_in_words(action: str) -> str:
    if action == Action.READY:
        return _("Say you are ready")
    if action == Action.SECRET:
        return _("Choose your secret")
    return _("Your turn to count") if action == Action.COUNT else _("Your turn")
