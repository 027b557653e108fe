"""The line that heads a table, and how the rows under it split into cells."""

import csv
import re
from dataclasses import dataclass

from puzzles.sheets.reader import vocabulary
from puzzles.sheets.reader.patterns import ANIMAL, COUNTED, any_of
from puzzles.sheets.reader.vocabulary import Role

SEPARATORS = "\t;,|"
SPACES = " "
ROLE_WORDS = {role: re.compile(any_of(words)) for role, words in vocabulary.HEADINGS.items()}
CLUE_ROLES = {Role.BULLS, Role.COWS, Role.CLUE, Role.ANSWER}
CODE_ROLES = {Role.GUESS, Role.SECRET, Role.CODE}
PART_OF_A_TURN = re.compile(rf"\d{{3}}|\d\ ?[abc]\b|{COUNTED.pattern}", re.VERBOSE)
PIECE_OF_A_CLUE = re.compile(rf"[+-]?\d(?!\d)|{ANIMAL}|{any_of(vocabulary.NUMBERS)}")
GAME_TITLE = re.compile(rf"\W*{ANIMAL} (?:and|&|'?n'?) ")  # It is "Cows and Bulls" to some.
TITLE_WORD = re.compile(rf"{any_of(vocabulary.IN_TITLES)}|'s\b|[:!.]$")
PAIRED = "|".join(re.escape(title) for pair in vocabulary.PAIRED_HEADINGS for title in pair)
# Where single spaces part the headings, one may still be several words: "my number to guess".
ONE_HEADING = re.compile(
    rf"""(?: {any_of(vocabulary.OWNERS)}\ )?
        (?: {any_of(vocabulary.SECRET)} \ {any_of(vocabulary.CODE)}
          | {any_of(vocabulary.CODE)} \ {any_of(vocabulary.SOUGHT, ["tried", "guessed"])}
          | (?:{PAIRED}) (?=\ [a-z]|$)
          | (?![-/]\ ) \S+ )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Headings:
    separator: str
    titles: tuple[str, ...]
    roles: tuple[Role, ...]

    @property
    def cows_first(self) -> bool:
        if Role.BULLS in self.roles and Role.COWS in self.roles:
            return self.roles.index(Role.COWS) < self.roles.index(Role.BULLS)
        text = " ".join(self.titles)
        bulls, cows = ROLE_WORDS[Role.BULLS].search(text), ROLE_WORDS[Role.COWS].search(text)
        return bool(bulls and cows and cows.start() < bulls.start())

    @property
    def leave_counts_unnamed(self) -> bool:
        return Role.UNKNOWN in self.roles[-2:] and not {Role.BULLS, Role.COWS} <= set(self.roles)

    def cells(self, text: str) -> list[str] | None:
        """One cell for each heading, or None if the line does not follow them."""
        width = len(self.roles)
        if self.separator != SPACES:
            cells = _split(text, self.separator)
            return None if len(cells) < 2 or any(cells[width:]) else (cells + [""] * width)[:width]
        if self._is_in_plain_order:
            return None  # Spaces are a weak sign of columns, and here the line reads without them.
        ends_in_words = self.roles[-1] in (Role.CLUE, Role.ANSWER, Role.REMARK)
        splits = (_at_gaps(text), text.split(maxsplit=width - 1 if ends_in_words else -1))
        return next((cells for cells in splits if self._fit(cells)), None)

    def _fit(self, cells: list[str]) -> bool:
        return len(cells) == len(self.roles) and all(map(_belongs, cells, self.roles))

    @property
    def _is_in_plain_order(self) -> bool:
        first, *rest = (role for role in self.roles if role != Role.TURN)
        return first in (Role.GUESS, Role.CODE) and set(rest) <= CLUE_ROLES - {Role.ANSWER}


def read_headings(text: str) -> Headings | None:
    if PART_OF_A_TURN.search(text):
        return None
    splits = [(mark, _split(text, mark)) for mark in SEPARATORS if mark in text]
    if not GAME_TITLE.match(text):
        splits += [(SPACES, _at_gaps(text)), (SPACES, ONE_HEADING.findall(text))]
    for separator, titles in splits:
        roles = _roles(titles)
        if ":" not in titles and _head_a_table(roles, could_be_prose=separator == SPACES):
            return Headings(separator, tuple(titles), tuple(roles))
    return None


def stands_over_counts(text: str, below: str) -> bool:
    """Whether a line has a title for each cell of the next, which has a code and bare counts."""
    if re.search(r"\d", text):
        return False
    splits = [(_split(text, mark), _split(below, mark)) for mark in SEPARATORS]
    splits.append((_at_gaps(text), _at_gaps(below)))
    words, cells = ONE_HEADING.findall(text), re.findall(r"\w+", below)
    could_be_headings = Role.GUESS in _roles(words) or not TITLE_WORD.search(text)
    if could_be_headings and not GAME_TITLE.match(text):
        # Single spaces do not show where a heading ends, so there may be words to spare.
        splits.append((words[: len(cells)], cells))
    return any(
        len(titles) == len(cells) > 2
        and all(cell.isdigit() and len(cell) == 1 for cell in cells[-2:])
        and all(titles[-2:])
        and any(len(cell) > 2 for cell in cells)
        for titles, cells in splits
    )


def _belongs(cell: str, role: Role) -> bool:
    """Splitting at spaces must leave neither half a clue under "Notes" nor one under "Guess"."""
    if role in CODE_ROLES:
        return bool(re.fullmatch(r"\d+\.?|[a-z]{4}", cell))
    return role in (*CLUE_ROLES, Role.TURN) or not PIECE_OF_A_CLUE.match(cell)


def _head_a_table(roles: list[Role], *, could_be_prose: bool) -> bool:
    has_counts = Role.BULLS in roles and Role.COWS in roles
    has_clue = has_counts or Role.CLUE in roles
    has_code = bool(CODE_ROLES & set(roles))
    if (has_clue and has_code) or (Role.ANSWER in roles and (has_clue or has_code)):
        return True
    if could_be_prose:
        return has_counts and len(roles) <= 3
    return has_counts or (Role.GUESS in roles and Role.SECRET in roles)


def _roles(titles: list[str]) -> list[Role]:
    roles = [_role(title) for title in titles]
    for bulls, cows in vocabulary.PAIRED_HEADINGS:
        if bulls in titles and cows in titles:
            roles[titles.index(bulls)], roles[titles.index(cows)] = Role.BULLS, Role.COWS
    return roles


def _role(title: str) -> Role:
    found = [role for role, words in ROLE_WORDS.items() if words.search(title)]
    if Role.BULLS in found and Role.COWS in found:
        return Role.CLUE
    return found[0] if found else Role.UNKNOWN


def _split(text: str, separator: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _at_gaps(text: str) -> list[str]:
    return re.split(r"\s{2,}", text.strip())
