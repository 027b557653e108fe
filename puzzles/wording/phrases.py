"""The small parts of sentences about one kind of code."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.rules import CodeSpace
from games.solver.puzzles import Cell, Marks
from games.wording.codes import symbol_in_words

# Amounts are spelt out, so that they cannot be taken for digits of the code.
AMOUNTS = tuple(map(gettext_lazy, ("none", "one", "two", "three", "four", "five")))
PLACES = tuple(map(gettext_lazy, ("first", "second", "third", "fourth", "fifth")))
SHORT_PLACES = tuple(map(gettext_lazy, ("1st", "2nd", "3rd", "4th", "5th")))


def listed(items: Iterable[object]) -> str:
    return str(get_text_list([str(item) for item in items], _("and")))


def clues_named(numbers: Iterable[int]) -> str:
    numbers = sorted(numbers)
    return ngettext("clue %s", "clues %s", len(numbers)) % listed(numbers)


def some_bulls(count: int) -> str:
    text = ngettext("%s bull", "%s bulls", count)
    return text % AMOUNTS[count] if count else _("no bulls")


def some_cows(count: int) -> str:
    return ngettext("%s cow", "%s cows", count) % AMOUNTS[count] if count else _("no cows")


@dataclass(frozen=True)
class Phrases:
    space: CodeSpace

    def noun(self, count: int = 2) -> str:
        if self.space.is_pictures:
            return ngettext("picture", "pictures", count)
        if self.space.is_words:
            return ngettext("letter", "letters", count)
        return ngettext("digit", "digits", count)

    def name(self, symbol: str) -> str:
        return symbol.upper() if self.space.is_words else symbol_in_words(symbol, self.space)

    def names(self, symbols: Iterable[str]) -> str:
        return listed(map(self.name, sorted(symbols)))

    def state(self, marks: Marks) -> str:
        """As one clause: "3 and 5 are in the code, and 7 is not"."""
        ruled_in, ruled_out = marks.ruled_in, marks.ruled_out
        clauses = []
        if ruled_in:
            text = ngettext("%s is in the code", "%s are in the code", len(ruled_in))
            clauses.append(text % self.names(ruled_in))
        if ruled_out:
            text = ngettext("%s is not in the code", "%s are not in the code", len(ruled_out))
            clauses.append(text % self.names(ruled_out))
        if marks.placed:
            clauses.append(self._places(_("%(symbol)s goes %(place)s"), marks.placed))
        if marks.crossed:
            clauses.append(self._places(_("%(symbol)s is not %(place)s"), marks.crossed))
        return _(", and ").join(clauses)

    def _places(self, text: str, cells: Iterable[Cell]) -> str:
        return listed(
            text % {"symbol": self.name(symbol), "place": PLACES[place]} for place, symbol in cells
        )
