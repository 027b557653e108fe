"""What counts as a code, and how to read one that a person typed."""

import re
import string
import unicodedata
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files
from itertools import permutations
from random import Random


class Variant(StrEnum):
    THREE_PICTURES = auto()
    FOUR_PICTURES = auto()
    THREE_DIGITS = auto()
    CLASSIC = auto()
    FIVE_DIGITS = auto()
    WORDS = auto()


LENGTHS = {
    Variant.THREE_PICTURES: 3,
    Variant.FOUR_PICTURES: 4,
    Variant.THREE_DIGITS: 3,
    Variant.CLASSIC: 4,
    Variant.FIVE_DIGITS: 5,
    Variant.WORDS: 4,
}
# A picture is stored as its initial, which no page or mail shows.
PICTURES = {name[0]: name for name in ("apple", "boat", "carrot", "duck", "elephant", "frog")}
PICTURE_NAME = re.compile("|".join(PICTURES.values()))


class Flaw(StrEnum):
    EMPTY = auto()
    WRONG_SYMBOL = auto()
    WRONG_LENGTH = auto()
    REPEATED_SYMBOL = auto()
    LEADING_ZERO = auto()
    UNKNOWN_WORD = auto()


class NotACode(ValueError):
    """Carries the text and the symbol at fault, but never prints them: it may be a secret."""

    def __init__(self, flaw: Flaw, text: str, symbol: str = "") -> None:
        super().__init__(flaw.value)
        self.flaw = flaw
        self.text = text
        self.symbol = symbol


def tidy(text: str) -> str:
    """Drop spacing and separators, and fold case and other scripts' digits to plain ones."""
    symbols = []
    for character in unicodedata.normalize("NFKC", text).lower():
        category = unicodedata.category(character)
        if category == "Nd":
            symbols.append(str(unicodedata.decimal(character)))
        elif not (character.isspace() or category in ("Pd", "Cf") or character in ",._/·"):
            symbols.append(character)
    return "".join(symbols)


@dataclass(frozen=True)
class CodeSpace:
    """The codes that one game allows."""

    variant: Variant = Variant.CLASSIC
    leading_zero: bool = False
    blocked_words: frozenset[str] = frozenset()

    @property
    def is_words(self) -> bool:
        return self.variant == Variant.WORDS

    @property
    def is_pictures(self) -> bool:
        return self.variant in (Variant.THREE_PICTURES, Variant.FOUR_PICTURES)

    @property
    def is_digits(self) -> bool:
        return not (self.is_words or self.is_pictures)

    @property
    def length(self) -> int:
        return LENGTHS[self.variant]

    @property
    def alphabet(self) -> str:
        if self.is_pictures:
            return "".join(PICTURES)
        return string.ascii_lowercase if self.is_words else string.digits

    @property
    def fewest_shared(self) -> int:
        """Two codes of four pictures out of six have at least two in common."""
        return max(0, 2 * self.length - len(self.alphabet))

    def codes(self) -> tuple[str, ...]:
        """Every secret or guess, in sorted order."""
        if self.is_words:
            return self._unblocked(_word_list("accepted"))
        return _arrangements(self.alphabet, self.length, self.leading_zero)

    def everyday_codes(self) -> tuple[str, ...]:
        """The secrets that the computer and "pick for me" choose from."""
        return self._unblocked(_word_list("common")) if self.is_words else self.codes()

    def pick(self, random: Random) -> str:
        return random.choice(self.everyday_codes())

    def symbols_in(self, typed: str) -> str:
        """What was typed, as it would be stored. Pictures are typed by name or by initial."""
        if not self.is_pictures:
            return tidy(typed)
        names = tidy(re.sub(r"(?i)\band\b", "", typed))
        return PICTURE_NAME.sub(lambda name: name[0][0], names)

    def read(self, typed: str) -> str:
        """The code that was meant, or `NotACode` with the first thing wrong with it."""
        text = self.symbols_in(typed)
        if not text:
            raise NotACode(Flaw.EMPTY, text)
        for symbol in text:
            if symbol not in self.alphabet:
                raise NotACode(Flaw.WRONG_SYMBOL, text, symbol)
        if len(text) != self.length:
            raise NotACode(Flaw.WRONG_LENGTH, text)
        for symbol in text:
            if text.count(symbol) > 1:
                raise NotACode(Flaw.REPEATED_SYMBOL, text, symbol)
        if self.is_words:
            if text not in _word_list("accepted") or text in self.blocked_words:
                raise NotACode(Flaw.UNKNOWN_WORD, text)
        elif text[0] == "0" and not self.leading_zero:
            raise NotACode(Flaw.LEADING_ZERO, text)
        return text

    def _unblocked(self, words: tuple[str, ...]) -> tuple[str, ...]:
        if not self.blocked_words:
            return words
        return tuple(word for word in words if word not in self.blocked_words)


@cache
def _word_list(name: str) -> tuple[str, ...]:
    return tuple(
        sorted((files("games.rules") / "words" / f"{name}.txt").read_text("ascii").split())
    )


@cache
def _arrangements(alphabet: str, length: int, leading_zero: bool) -> tuple[str, ...]:
    codes = map("".join, permutations(alphabet, length))
    return tuple(code for code in codes if leading_zero or code[0] != "0")
