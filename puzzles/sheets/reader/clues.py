"""The many ways to write a clue. Each is turned into numbers and animals, then matched."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from django.utils.translation import gettext as _

from games.rules import Clue
from puzzles.sheets.reader import vocabulary
from puzzles.sheets.reader.entries import BadLine, TurnCells
from puzzles.sheets.reader.patterns import ANIMAL, LETTER, PUNCTUATION, any_of


class Animal(Enum):
    BULL = auto()
    COW = auto()


Part = int | Animal | None  # None is a word that we do not know.
BULL, COW = Animal

MEANINGS: dict[str, Part] = {
    **dict.fromkeys(vocabulary.BULL + vocabulary.BULLS + vocabulary.BULL_PICTURES, BULL),
    **dict.fromkeys(vocabulary.COW + vocabulary.COWS + vocabulary.COW_PICTURES, COW),
    **vocabulary.NUMBERS,
    **{str(number): number for number in range(10)},
}
B_AND_C = {"b": BULL, "c": COW}
A_AND_B = {"a": BULL, "b": COW, "c": COW}

TOKEN = re.compile(rf"\d+|{LETTER}+|\S")
IGNORED = re.compile(
    rf"{any_of(vocabulary.FILLER, vocabulary.MISS_PICTURES)}|[{re.escape(PUNCTUATION)}&+]"
)
FILLER = re.compile(any_of(vocabulary.FILLER))
CHEER = re.compile(any_of(vocabulary.ALL_BULLS))
PLURAL = re.compile(any_of(vocabulary.BULLS, vocabulary.COWS))
TALLY = re.compile(rf"(?:[{''.join(vocabulary.TALLY_MARKS)}] ?){{1,5}}|x{{2,5}}")
NAMED_TALLY = re.compile(rf"({ANIMAL}|\b[bc])[:= ]+([|/i]{{1,5}})(?!{LETTER})")
USES_A = re.compile(rf"(?<!\d)\d ?a(?![a-z]| {ANIMAL})|(?<![a-z])a ?[:=]? ?\d(?!\d)")
USES_C = re.compile(r"(?<!\d)\d ?c(?![a-z])|(?<![a-z])c ?[:=]? ?\d(?!\d)")
# Bulls are plus and cows are minus: "+1 -2", "1+ 2-" or "+--".
SIGN_FIRST = re.compile(r"(?:\+ ?\d[ ,;/]*)?(?:- ?\d)?|-\d[ ,;/]+\+ ?\d")
SIGN_LAST = re.compile(r"\d\+(?:[ ,;/]*\d-)?|\d-(?:[ ,;/]*\d\+)?")
STRAY_SIGN = r"^\W*\+|-.* \+|-\d\+"  # But "1+2" is two numbers.
DASH_BEFORE_SIGNS = re.compile(r"^\s*-+>?(?:\s+(?=-\d|\+)|(?=\+\d))")
SIGNS_ALONE = re.compile(r"\+(?: ?[+-]){0,4}|-[+-]{1,4}")


@dataclass(frozen=True)
class Notation:
    """What the rest of the sheet tells us about a clue that could be read two ways."""

    uses_a: bool = False  # In "1A2B" the B counts cows.
    uses_c: bool = False
    uses_signs: bool = False  # In "+1 -2" the minus is no dash.
    cows_first: bool = False

    @classmethod
    def of(cls, clues: Iterable[str]) -> "Notation":
        counted = [clue for clue in clues if _bare(clue) not in ("", *vocabulary.NOTHING)]
        text = "\n".join(counted)
        return cls(
            uses_a=bool(USES_A.search(text)),
            uses_c=bool(USES_C.search(text)),
            uses_signs=any("+" in clue and _signed(clue) for clue in counted)
            or all(re.search(r"-\d", clue) and _signed(clue) for clue in counted),
        )


def read_clue(text: str, *, length: int, notation: Notation, is_last: bool) -> Clue:
    bare = _bare(text)
    if bare in ("bull", "bulls"):
        if is_last:
            return Clue(length, 0)
        raise BadLine(
            _("“Bull” alone means a win, but the game goes on. Write how many bulls it got.")
        )
    if is_cheer(text):
        return Clue(length, 0)
    rest, cheers = CHEER.subn(" ", text)
    clue = _read(rest, notation)
    if clue is None or (cheers and clue.bulls != length):
        raise BadLine(_("The clue is not clear. Write it like this: 1 bull, 2 cows."))
    return clue


def is_clue(text: str) -> bool:
    """Whether this is a clue and nothing else, on some sheet."""
    rest = CHEER.sub(" ", text)
    return bool(is_cheer(text) or _signed(rest) or _read(rest, Notation()))


def is_cheer(text: str) -> bool:
    """Such as "Correct, you win!", with no count."""
    return bool(CHEER.search(text)) and not IGNORED.sub("", CHEER.sub("", text))


def is_blank(text: str, notation: Notation) -> bool:
    return not _bare(text) and not (notation.uses_signs and _signed(text))


def is_bare_pair(text: str, notation: Notation) -> bool:
    """Whether the clue is two numbers that do not say which is which."""
    parts = _parts(text, notation)
    return len(parts) == 2 and all(isinstance(part, int) for part in parts) and not _signed(text)


def clue_in(row: TurnCells, length: int) -> str:
    """A row's clue, as it would be written in a line."""
    if not (row.bulls or row.cows):
        return row.clue
    bulls, cows = _count(row.bulls), _count(row.cows)
    if not row.cows and bulls is None:
        return row.bulls  # A remark such as "nothing" or "lost", written across both columns.
    if not (row.bulls and row.cows) and (TALLY.fullmatch(row.bulls or row.cows) or bulls == length):
        bulls, cows = bulls or 0, cows or 0
    if bulls is None or cows is None:
        raise BadLine(_("Write one number for bulls and one for cows. Write 0 for none."))
    # Beside the counts, "miss" or a score of 0 says only that the game goes on.
    if _read(row.clue, Notation.of([row.clue])) not in (None, Clue(0, 0), Clue(bulls, cows)):
        raise BadLine(_("This row has two different clues. Keep the one that was given."))
    return f"{bulls} bulls {cows} cows"


def _bare(text: str) -> str:
    return text.strip(PUNCTUATION)


def _read(text: str, notation: Notation) -> Clue | None:
    plain = " ".join(IGNORED.sub(" ", text).split())
    if _bare(text) in vocabulary.NOTHING or plain in vocabulary.NOTHING:
        return Clue(0, 0)
    if len(_bare(text)) >= 4 and set(_bare(text)) <= set(vocabulary.MISS_PICTURES):
        return Clue(0, 0)
    if notation.uses_signs and (clue := _signed(text)):
        return clue

    parts = _parts(text, notation)
    match parts:
        case [int(first), int(second)]:
            if re.search("[+-]" if notation.uses_signs else STRAY_SIGN, text):
                return None  # Signs that `_signed` could not read.
            return Clue(second, first) if notation.cows_first else Clue(first, second)
        case [int(count), Animal() as animal] | [Animal() as animal, int(count)]:
            counts = {animal: count}
        case [int(count), Animal() as animal, int(more), Animal() as other] | [
            Animal() as animal,
            int(count),
            Animal() as other,
            int(more),
        ] if animal != other:
            counts = {animal: count, other: more}
        case _ if 1 <= len(parts) <= 5 and set(parts) <= {BULL, COW} and not PLURAL.search(text):
            counts = {animal: parts.count(animal) for animal in Animal}
        case _:
            return None
    return Clue(counts.get(BULL, 0), counts.get(COW, 0))


def _signed(text: str) -> Clue | None:
    text = DASH_BEFORE_SIGNS.sub("", FILLER.sub("", text)).strip(PUNCTUATION.replace("-", ""))
    if SIGNS_ALONE.fullmatch(text):
        return Clue(text.count("+"), text.count("-"))
    if SIGN_FIRST.fullmatch(text) and text and not text.startswith("- "):
        counts = dict(re.findall(r"([+-]) ?(\d)", text))
    elif SIGN_LAST.fullmatch(text):
        counts = {sign: count for count, sign in re.findall(r"(\d)([+-])", text)}
    else:
        return None
    return Clue(int(counts.get("+", 0)), int(counts.get("-", 0)))


def _parts(text: str, notation: Notation) -> list[Part]:
    if not re.search(r"\d", text):
        text = NAMED_TALLY.sub(lambda tally: f"{tally[1]} {len(tally[2])} ", text)
    text = re.sub(rf"(?<![\da-z])a (?={ANIMAL})", "1 ", text)
    letters = _letters(text, notation)
    parts: list[Part] = []
    for token in TOKEN.findall(IGNORED.sub(" ", text)):
        if set(token) <= letters.keys():
            parts += [letters[letter] for letter in token]
        else:
            parts.append(MEANINGS.get(token))
    return parts


def _letters(text: str, notation: Notation) -> dict[str, Animal]:
    if USES_A.search(text) or (notation.uses_a and not notation.uses_c):
        return A_AND_B
    if notation.uses_a and not USES_C.search(text):
        return {}  # The sheet uses both notations, so a lone B could be either.
    return B_AND_C


def _count(cell: str) -> int | None:
    """One number from a column of bulls or of cows."""
    if number := re.fullmatch(rf"[+-]?(\d)(?:[.,]0+)? ?(?:{ANIMAL}|[abc])?", cell):
        return int(number[1])
    if TALLY.fullmatch(cell):
        return len(cell.replace(" ", ""))
    return 0 if cell == "-" else vocabulary.NUMBERS.get(cell)
