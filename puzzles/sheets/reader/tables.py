"""Sheets laid out as a table. A column is judged by its values as well as by its heading."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from puzzles.sheets.reader.clues import is_cheer, is_clue
from puzzles.sheets.reader.entries import Margin, PossibleTurn, TurnCells
from puzzles.sheets.reader.guesses import code_in, ways_to_read
from puzzles.sheets.reader.headings import SPACES, Headings, read_headings, stands_over_counts
from puzzles.sheets.reader.vocabulary import DITTO, Role
from puzzles.sheets.sheet import NumberedLine, ReadingProblem, UnreadableSheet, variant_of

CODE_SHAPE = re.compile(r"\d{3,5}|[a-z]{4}")


@dataclass(eq=False)
class Column:
    index: int
    title: str
    role: Role
    cells: dict[NumberedLine, str]  # Of the rows in use, which leaves out footers and empty turns.

    @cached_property
    def codes(self) -> list[str]:
        return [code_in(cell) for cell in self.cells.values() if cell not in DITTO]

    @property
    def holds_codes(self) -> bool:
        return sum(bool(CODE_SHAPE.fullmatch(code)) for code in self.codes) * 2 > len(self.codes)

    @property
    def holds_clues(self) -> bool:
        return sum(map(is_clue, self.cells.values())) * 2 > len(self.cells)

    @property
    def changes(self) -> bool:
        return len(set(self.codes)) > 1

    def __str__(self) -> str:
        return f"“{self.title.capitalize()}”" if self.title else str(self.index + 1)


class Doubt(ValueError):
    """The columns could be taken in more than one way."""


def split_tables(entries: list[PossibleTurn], margin: Margin, secret: str) -> list[PossibleTurn]:
    """The same entries less any headings, with the cells of those that are rows."""
    split: list[PossibleTurn] = []
    for heading, headings, body in _sections(entries):
        if heading is None or headings is None:
            _refuse_unknown_headings(body)
            split += body
        else:
            try:
                rows = _rows(headings, body, margin, secret)
            except Doubt as doubt:
                raise UnreadableSheet(ReadingProblem(str(doubt), heading.line)) from None
            if not rows:
                if headings.leave_counts_unnamed:
                    _refuse_unknown_headings([heading, *body])
                margin.other_lines.append(heading.line)
            split += [
                entry._replace(row=rows.get(entry.line), cows_first=headings.cows_first)
                for entry in body
            ]
    return split


def _refuse_unknown_headings(entries: list[PossibleTurn]) -> None:
    """Under "Right digit, Right place", the first of two numbers is not the bulls."""
    for above, below in pairwise(entries):
        if stands_over_counts(above.text, below.text) and not _has_a_clue(above):
            message = _(
                "It is not clear which columns hold the bulls and the cows. Give them the "
                "headings “Bulls” and “Cows”."
            )
            raise UnreadableSheet(ReadingProblem(message, above.line))


def _sections(
    entries: list[PossibleTurn],
) -> list[tuple[PossibleTurn | None, Headings | None, list[PossibleTurn]]]:
    sections: list[tuple[PossibleTurn | None, Headings | None, list[PossibleTurn]]] = [
        (None, None, [])
    ]
    for entry in entries:
        headings = _headings_in(entry)
        if headings is None:
            sections[-1][2].append(entry)
        elif headings != sections[-1][1]:  # A long table repeats its headings on each page.
            sections.append((entry, headings, []))
    return sections


def _headings_in(entry: PossibleTurn) -> Headings | None:
    """In a word game "code 🐂🐄" is a turn, while "Word | 🐂 | 🐄" heads three columns."""
    headings = read_headings(entry.text)
    if headings and _has_a_clue(entry):
        return headings if set(headings.roles) == {Role.CODE, Role.BULLS, Role.COWS} else None
    return headings


def _has_a_clue(entry: PossibleTurn) -> bool:
    clues = (way.clue for way in ways_to_read(entry) if variant_of(way.guess))
    return any(is_clue(clue) and not is_cheer(clue) for clue in clues)


def _rows(
    headings: Headings, body: list[PossibleTurn], margin: Margin, secret: str
) -> dict[NumberedLine, TurnCells]:
    table = {entry.line: cells for entry in body if (cells := headings.cells(entry.text))}
    in_use = {line: cells for line, cells in table.items() if sum(map(bool, cells)) > 1}
    columns = [
        Column(index, title, role, {line: cells[index] for line, cells in in_use.items()})
        for index, (title, role) in enumerate(zip(headings.titles, headings.roles, strict=True))
    ]
    columns = [each for each in columns if any(each.cells.values()) or each.role == Role.GUESS]
    has_codes = any(
        each.holds_codes and each.role not in (Role.BULLS, Role.COWS) for each in columns
    )
    if not has_codes and (headings.separator == SPACES or Role.GUESS not in headings.roles):
        return {}  # A title that happens to use the words of headings.

    for column in columns:
        column.role = _by_its_values(column)
    guesses = _guess_column(columns, secret)
    margin.notes.append(_("The guesses were read from column %(name)s.") % {"name": guesses})
    for column in columns:
        if column is not guesses:
            _set_beside(column, guesses, margin, secret)

    turn = next((column for column in columns if column.role == Role.TURN), None)
    bulls, cows, clue = (_only(columns, role) for role in (Role.BULLS, Role.COWS, Role.CLUE))
    games = [column for column in columns if column.role == Role.GAME]

    def row(cells: list[str]) -> TurnCells:
        def under(column: Column | None) -> str:
            return cells[column.index] if column else ""

        game = " ".join(map(under, games)).strip()
        return TurnCells(under(guesses), under(bulls), under(cows), under(clue), under(turn), game)

    return {line: row(cells) for line, cells in table.items()}


def _by_its_values(column: Column) -> Role:
    match column.role:
        case Role.ANSWER if column.holds_clues or not column.holds_codes:
            return Role.CLUE
        case Role.ANSWER:
            return Role.CODE
        case Role.CODE | Role.GUESS if _counts_up(column):
            return Role.TURN  # "Guess number" or "Try"
        case Role.TURN if column.holds_codes and not _counts_up(column):
            return Role.CODE  # "No." or "Go"
        case Role.UNKNOWN if column.holds_clues and not all(map(str.isdigit, column.codes)):
            return Role.CLUE
    return column.role


def _counts_up(column: Column) -> bool:
    numbers = [code for code in column.codes if code.isdigit()]
    return bool(numbers) and len(numbers[0]) < 3 and all(len(each) <= 3 for each in numbers)


def _guess_column(columns: list[Column], secret: str) -> Column:
    """The guesses change from row to row and the secret does not. The headings must agree."""
    named = [column for column in columns if column.role == Role.GUESS]
    rivals = named + [each for each in columns if each.role == Role.CODE and each.holds_codes]
    rivals += [
        column
        for column in columns
        if column.role == Role.UNKNOWN
        and column.holds_codes
        and all(_could_stand_for(column, rival) for rival in rivals)
    ]
    if len(rivals) > 1 and secret:
        rivals = [column for column in rivals if set(column.codes) != {secret}] or rivals
        named = [column for column in named if column in rivals]
    if not rivals:
        raise Doubt(_("No column seems to hold the guesses. Give theirs the heading “Guess”."))

    changing = [column for column in rivals if column.changes]
    likely = changing or named or rivals
    if not changing:
        likely += [each for each in columns if each.changes and _could_stand_for(each, likely[0])]
    likely = list(dict.fromkeys(likely + named))
    if len(likely) > 1:
        raise Doubt(
            _(
                "The guesses could be in column %(names)s. Keep one player's guesses under the "
                "heading “Guess”, and the secret under “Secret”."
            )
            % {"names": get_text_list([str(column) for column in likely], _("or"))}
        )
    if likely[0].role != Role.GUESS and len(likely[0].codes) > 1 and not likely[0].changes:
        raise Doubt(
            _(
                "Column %(name)s never changes, so it may be the secret. Give the guesses the "
                "heading “Guess”."
            )
            % {"name": likely[0]}
        )
    return likely[0]


def _could_stand_for(column: Column, rival: Column) -> bool:
    """Whether most values are codes of the rival's kind. Names, years and counts seldom are."""
    kinds = {variant_of(code) for code in rival.codes} - {None}
    return sum(variant_of(code) in kinds for code in column.codes) * 2 > len(column.codes)


def _set_beside(column: Column, guesses: Column, margin: Margin, secret: str) -> None:
    """Take the secret from this column, or say that its codes were left out."""
    if (
        (column.role == Role.SECRET and column.holds_codes)
        or (column.role == Role.CODE and _could_stand_for(column, guesses))
        or set(column.codes) == {secret}
    ):
        column.role = Role.SECRET
        margin.notes.append(_("Column %(name)s holds the secret.") % {"name": column})
        margin.secrets += [
            (line, code_in(cell)) for line, cell in column.cells.items() if cell not in DITTO
        ]
    elif column.role in (Role.SECRET, Role.CODE, Role.UNKNOWN, Role.REMARK):
        margin.notes.append(_("Column %(name)s was not used.") % {"name": column})


def _only(columns: list[Column], role: Role) -> Column | None:
    found = [column for column in columns if column.role == role]
    if role == Role.CLUE and len(found) > 1:
        found = [column for column in found if column.holds_clues] or found  # Not "Score: 10".
    if len(found) > 1:
        raise Doubt(
            _("The clues could be in column %(names)s. Keep only the clues that were given.")
            % {"names": get_text_list([str(column) for column in found], _("or"))}
        )
    return found[0] if found else None
