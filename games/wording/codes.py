"""Words for codes and clues, and for what can be wrong with them."""

from functools import lru_cache

from django.utils.text import get_text_list
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.rules import PICTURES, Action, Clue, CodeSpace, Flaw, NotACode, Variant


def ask_for_code(space: CodeSpace) -> str:
    return {
        Variant.THREE_PICTURES: _("Pick three different pictures."),
        Variant.FOUR_PICTURES: _("Pick four different pictures."),
        Variant.THREE_DIGITS: _("Pick three different digits."),
        Variant.CLASSIC: _("Pick four different digits."),
        Variant.FIVE_DIGITS: _("Pick five different digits."),
        Variant.WORDS: _("Pick a word with four different letters."),
    }[space.variant]


def code_in_words(code: str, space: CodeSpace) -> str:
    """A code as plain text: "4271", "lamb" or "apple, duck, frog"."""
    return ", ".join(PICTURES[symbol] for symbol in code) if space.is_pictures else code


def symbol_in_words(symbol: str, space: CodeSpace) -> str:
    """Inside a sentence: "4", "m" or "the duck"."""
    return _("the %(picture)s") % {"picture": PICTURES[symbol]} if space.is_pictures else symbol


def code_aloud(code: str, space: CodeSpace) -> str:
    """For a voice or a screen reader, which should say "1 2 3 4" and not "one thousand..."."""
    return " ".join(code) if space.is_digits else code_in_words(code, space)


def list_pictures() -> str:
    return str(get_text_list(list(PICTURES.values()), _("and")))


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
        if space.is_pictures:
            text = ngettext("That is %(n)s picture.", "That is %(n)s pictures.", length)
        elif space.is_words:
            text = ngettext("That is %(n)s letter.", "That is %(n)s letters.", length)
        else:
            text = ngettext("That is %(n)s digit.", "That is %(n)s digits.", length)
        return text % {"n": length}
    if error.flaw == Flaw.WRONG_SYMBOL:
        return _name_stranger(error.symbol, space)
    values = {"symbol": symbol_in_words(error.symbol, space)}
    if error.text.count(error.symbol) == 2:
        return _("You used %(symbol)s twice.") % values
    return _("You used %(symbol)s more than once.") % values


def _name_stranger(symbol: str, space: CodeSpace) -> str:
    if space.is_pictures:
        return _("The pictures are %(names)s.") % {"names": list_pictures()}
    if not symbol.isprintable():
        return _("That has a hidden character in it.")
    if space.is_words:
        return _("“%(symbol)s” is not a letter from a to z.") % {"symbol": symbol}
    return _("“%(symbol)s” is not a digit.") % {"symbol": symbol}


def bulls_in_words(bulls: int) -> str:
    return ngettext("%(n)s bull", "%(n)s bulls", bulls) % {"n": bulls}


def cows_in_words(cows: int) -> str:
    return ngettext("%(n)s cow", "%(n)s cows", cows) % {"n": cows}


def clue_in_words(clue: Clue) -> str:
    return _clue_in(get_language(), clue.bulls, clue.cows)


@lru_cache  # Every board says several, and there are few.
def _clue_in(language: str | None, bulls: int, cows: int) -> str:
    return f"{bulls_in_words(bulls)}, {cows_in_words(cows)}"


def turn_aloud(guess: str, clue: Clue, space: CodeSpace) -> str:
    """A guess that cracked a secret is that secret, and the whole room can hear."""
    if clue.bulls == space.length:
        return _("All bulls. That was the secret!")
    return f"{code_aloud(guess, space)}: {clue_in_words(clue)}."


def explain_impossible_clue(clue: Clue, space: CodeSpace) -> str:
    values = {"clue": clue_in_words(clue), "length": space.length}
    if sum(clue) < space.fewest_shared:
        return _(
            "%(clue)s cannot happen: at least %(n)s of their pictures must be in your secret. "
            "Count again."
        ) % (values | {"n": space.fewest_shared})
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
