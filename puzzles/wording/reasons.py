"""Why each method's step is right, in terms of the numbered clues."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import Clue
from games.solver.puzzles import Hint, Marks, Method
from puzzles.wording.phrases import AMOUNTS, PLACES, Phrases, some_bulls, some_cows


@dataclass(frozen=True)
class Reading:
    """A clue, with its guess's symbols sorted by what is known of them."""

    number: int
    guess: str
    clue: Clue
    known: Marks

    @property
    def found(self) -> list[str]:
        return [symbol for symbol in self.guess if symbol in self.known.ruled_in]

    @property
    def left(self) -> list[str]:
        return [symbol for symbol in self.guess if symbol not in self.known.ruled_out]

    @property
    def bulls(self) -> list[str]:
        return [cell[1] for cell in enumerate(self.guess) if cell in self.known.placed]

    @property
    def possible_bulls(self) -> list[str]:
        return [cell[1] for cell in enumerate(self.guess) if cell not in self.known.crossed]

    @property
    def cows(self) -> list[str]:
        return [symbol for symbol in self.found if symbol not in self.possible_bulls]

    def need(self, *, bulls: bool) -> tuple[list[str], int, list[str]]:
        """The symbols or bulls that are known, how many more there are, and what those may be."""
        known, left = (self.bulls, self.possible_bulls) if bulls else (self.found, self.left)
        amount = (self.clue.bulls if bulls else sum(self.clue)) - len(known)
        return known, amount, [symbol for symbol in left if symbol not in known]


class Reasons:
    """Each method named after a `Method` words that one."""

    def __init__(self, phrases: Phrases, clues: Sequence[tuple[str, Clue]], hint: Hint) -> None:
        self.phrases, self.names, self.hint = phrases, phrases.names, hint
        self.length = phrases.space.length
        self.readings = [Reading(n, *clues[n - 1], hint.before) for n in hint.clues]

    def __str__(self) -> str:
        return WORDS[self.hint.method](self)

    @property
    def row(self) -> Reading:
        return self.readings[0]

    def _say(self, text: str, **values: object) -> str:
        if self.readings:
            clue = self.row.clue
            values = {
                "n": self.row.number,
                "bulls": some_bulls(clue.bulls),
                "cows": some_cows(clue.cows),
            } | values
        nouns = {"symbol": self.phrases.noun(1), "symbols": self.phrases.noun()}
        return text % (nouns | {"length": AMOUNTS[self.length]} | values)

    def _total(self) -> str:
        """What the clue says of its guess's symbols."""
        total = sum(self.row.clue)
        if not total:
            return self._say(_("Clue %(n)s has no bulls and no cows."))
        if total == self.length:
            return self._say(_("Clue %(n)s has a bull or a cow for every %(symbol)s."))
        text = ngettext(
            "%(clue)s, so just %(total)s of its %(symbols)s is in the code.",
            "%(clue)s, so %(total)s of its %(symbols)s are in the code.",
            total,
        )
        clue = self._say(_("Clue %(n)s has %(bulls)s and %(cows)s"))
        return self._say(text, clue=clue, total=AMOUNTS[total])

    def _found_them(self, symbols: Sequence[str]) -> str:
        text = ngettext("We have found it: %s.", "We have found them: %s.", len(symbols))
        return " " + text % self.names(symbols) if symbols else ""

    def _misses(self) -> str:
        if not (missed := self.length - sum(self.row.clue)):
            return self._total()
        text = ngettext(
            "That leaves room for %(missed)s other %(symbol)s.",
            "That leaves room for %(missed)s other %(symbols)s.",
            missed,
        )
        return f"{self._total()} {self._say(text, missed=AMOUNTS[missed])}"

    def _cows(self) -> str:
        return self._say(_("Clue %(n)s has %(cows)s.")) + self._found_them(self.row.cows)

    def _needs(self, *, bulls: bool = False) -> str:
        """What each of two clues has still to find."""
        sentences = []
        for row in self.readings:
            known, amount, unsure = row.need(bulls=bulls)
            needs = _("%s from") % some_bulls(amount) if bulls else _("%s of") % AMOUNTS[amount]
            text = (
                _("Besides %(known)s, clue %(n)s needs %(needs)s %(unsure)s.")
                if known
                else _("Clue %(n)s needs %(needs)s %(unsure)s.")
            )
            values = {"n": row.number, "needs": needs, "unsure": self.names(unsure)}
            sentences.append(text % (values | {"known": self.names(known)}))
        return " ".join(sentences)

    def _difference(self, *, bulls: bool = False) -> str:
        """What two clues share counts alike in both, so the rest must make up their difference."""
        more, fewer = self.readings
        _known, most, unsure = more.need(bulls=bulls)
        _known, fewest, also_unsure = fewer.need(bulls=bulls)
        shared = [symbol for symbol in unsure if symbol in also_unsure]
        if bulls:
            shared = [each for each in shared if more.guess.index(each) == fewer.guess.index(each)]
        extra = [symbol for symbol in unsure if symbol not in shared]
        both = (
            _("Both have %(shared)s in the same places.") if bulls else _("Both have %(shared)s.")
        )
        sentences = [both]
        if most > fewest:
            sentences.append(_("Clue %(n)s needs %(gap)s more than clue %(other)s."))
        if most - fewest > len(extra):
            too_few = _("But it has only %(extra)s to make that difference.")
            sentences.append(too_few if extra else _("But nothing could make that difference."))
        else:
            if extra:
                sentences.append(_("Only %(extra)s can make that difference."))
            if len(also_unsure) > len(shared):
                sentences.append(_("Clue %(n)s gets %(fewest)s from %(shared)s."))
                sentences.append(_("That is enough for clue %(other)s."))
        said = self._say(
            " ".join(sentences),
            shared=self.names(shared),
            extra=self.names(extra),
            gap=AMOUNTS[most - fewest],
            fewest=AMOUNTS[fewest],
            other=fewer.number,
        )
        return f"{self._needs(bulls=bulls)} {said}"

    def _pair(self, text: str) -> str:
        one, other = sorted(self.hint.clues)
        return text % {"one": one, "other": other}

    def no_leading_zero(self) -> str:
        return _("A code cannot start with 0.")

    def rest_are_out(self) -> str:
        return self._total() + self._found_them(self.row.found)

    def rest_are_in(self) -> str:
        if out := [symbol for symbol in self.row.guess if symbol not in self.row.left]:
            return f"{self._total()} {_('We have ruled out %s.') % self.names(out)}"
        return self._total()

    def others_are_out(self) -> str:
        others = [symbol for symbol in self.hint.before.ruled_in if symbol not in self.row.guess]
        return self._misses() + self._found_them(others)

    def others_are_in(self) -> str:
        others = [symbol for symbol in self.hint.after.ruled_in if symbol not in self.row.guess]
        text = ngettext("Only %s is left.", "Only %s are left.", len(others))
        return f"{self._misses()} {text % self.names(others)}"

    def no_more_bulls(self) -> str:
        return self._say(_("Clue %(n)s has %(bulls)s.")) + self._found_them(self.row.bulls)

    def must_be_bulls(self) -> str:
        text = ngettext(
            "Clue %(n)s has %(bulls)s, and only %(these)s can be in the right place.",
            "Clue %(n)s has %(bulls)s, and only %(these)s can be in the right places.",
            self.row.clue.bulls,
        )
        return self._say(text, these=self.names(self.row.possible_bulls))

    def no_cow_so_bull(self) -> str:
        bulls = [symbol for _place, symbol in self.hint.shows.placed]
        text = ngettext(
            "We know that %s is in the code, so it must be a bull.",
            "We know that %s are in the code, so they must be bulls.",
            len(bulls),
        )
        return f"{self._cows()} {text % self.names(bulls)}"

    def no_cow_so_out(self) -> str:
        out = self.hint.shows.ruled_out
        cells = tuple(cell for cell in enumerate(self.row.guess) if cell[1] in out)
        text = ngettext(
            "We know that %s, so it is not a bull either.",
            "We know that %s, so they are not bulls either.",
            len(out),
        )
        return f"{self._cows()} {text % self.phrases.state(Marks(crossed=cells))}"

    def all_found(self) -> str:
        text = _("We have found all %(length)s %(symbols)s: %(these)s.")
        return self._say(text, these=self.names(self.hint.before.ruled_in))

    def only_these_left(self) -> str:
        return self._say(_("Only %(length)s %(symbols)s are left, and the code needs %(length)s."))

    def only_place(self) -> str:
        text = _("We know that %s is in the code, and it has only one place left.")
        return text % self.names(self.hint.shows.placed[0][1])

    def only_symbol(self) -> str:
        text = _("Only one %(symbol)s is left for the %(place)s place.")
        return self._say(text, place=PLACES[self.hint.shows.placed[0][0]])

    def compare_symbols(self) -> str:
        return f"{self._pair(_('Compare clues %(one)s and %(other)s.'))} {self._difference()}"

    def compare_bulls(self) -> str:
        opening = self._pair(_("Compare the bulls in clues %(one)s and %(other)s."))
        return f"{opening} {self._difference(bulls=True)}"

    def add_clues(self) -> str:
        if missed := len(self.hint.shows.ruled_in):
            text = ngettext(
                "The code needs %(missed)s more, and only %(missed)s other %(symbol)s is left.",
                "The code needs %(missed)s more, and only %(missed)s other %(symbols)s are left.",
                missed,
            )
        else:
            text = _("That fills the code.")
        return f"{self._added()} {self._say(text, missed=AMOUNTS[missed])}"

    def _added(self) -> str:
        added = f"{self._pair(_('Add up clues %(one)s and %(other)s.'))} {self._needs()}"
        guessed = "".join(row.guess for row in self.readings)
        if others := [symbol for symbol in self.hint.before.ruled_in if symbol not in guessed]:
            return f"{added} {_('We also have %s.') % self.names(others)}"
        return added

    def too_many(self) -> str:
        return f"{self._total()} {_('But %s would be in it.') % self.names(self.row.found)}"

    def too_few(self) -> str:
        if left := self.row.left:
            return f"{self._total()} {_('But only %s would be left.') % self.names(left)}"
        return f"{self._total()} {_('But they would all be ruled out.')}"

    def too_many_bulls(self) -> str:
        text = ngettext(
            "Clue %(n)s has %(bulls)s. But %(these)s would be a bull.",
            "Clue %(n)s has %(bulls)s. But %(these)s would be bulls.",
            len(self.row.bulls),
        )
        return self._say(text, these=self.names(self.row.bulls))

    def too_few_bulls(self) -> str:
        text = (
            _("Clue %(n)s has %(bulls)s. But only %(these)s could be in the right place.")
            if self.row.possible_bulls
            else _("Clue %(n)s has %(bulls)s. But nothing could be in the right place.")
        )
        return self._say(text, these=self.names(self.row.possible_bulls))

    def too_many_cows(self) -> str:
        text = ngettext(
            "Clue %(n)s has %(cows)s. But %(these)s would be a cow.",
            "Clue %(n)s has %(cows)s. But %(these)s would be cows.",
            len(self.row.cows),
        )
        return self._say(text, these=self.names(self.row.cows))

    def code_too_long(self) -> str:
        text = _("But %(these)s would all be in the code, which has only %(length)s %(symbols)s.")
        return self._say(text, these=self.names(self.hint.before.ruled_in))

    def code_too_short(self) -> str:
        return self._say(_("But there would not be %(length)s %(symbols)s left for the code."))

    def no_place(self) -> str:
        return _("But there would be no place left for %s.") % self.names(self.hint.about[0][1])

    def no_symbol(self) -> str:
        text = _("But there would be no %(symbol)s left for the %(place)s place.")
        return self._say(text, place=PLACES[self.hint.about[0][0]])

    def too_far_apart(self) -> str:
        return self._difference()

    def bulls_too_far_apart(self) -> str:
        return self._difference(bulls=True)

    def too_many_together(self) -> str:
        return f"{self._added()} {self._say(_('But the code has only %(length)s %(symbols)s.'))}"


# Looked up now, so that a method with no words stops the site from starting.
WORDS: dict[Method, Callable[[Reasons], str]] = {
    method: getattr(Reasons, method) for method in Method if method != Method.SUPPOSE
}
