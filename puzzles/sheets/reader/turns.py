"""Read the entries as the turns of one variant."""

import re
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from games.rules import Clue, CodeSpace
from puzzles.sheets.reader import asides, vocabulary
from puzzles.sheets.reader.clues import Notation, is_bare_pair, is_blank, read_clue
from puzzles.sheets.reader.entries import BadLine, PossibleTurn
from puzzles.sheets.reader.guesses import Written, find_guess
from puzzles.sheets.reader.patterns import PUNCTUATION, any_of
from puzzles.sheets.sheet import MAX_TURNS, NumberedLine, ReadingProblem, SheetTurn, UnreadableSheet

NO_CLUE = re.compile(rf"(?:{any_of(vocabulary.NO_CLUE)}[-,:() ]*)+")


@dataclass
class VariantReading:
    space: CodeSpace
    turns: list[SheetTurn] = field(default_factory=list)
    written: list[Written] = field(default_factory=list)  # One for each of the turns.
    problems: list[ReadingProblem] = field(default_factory=list)
    others: list[PossibleTurn] = field(default_factory=list)
    guesses_found: int = 0  # Whether or not their clues could be read.
    cows_first: bool | None = None  # How a clue of two bare numbers was taken, if there is one.

    @property
    def clues(self) -> int:
        return sum(turn.clue is not None for turn in self.turns)

    @property
    def wins(self) -> list[SheetTurn]:
        return [turn for turn in self.turns if turn.clue == (self.space.length, 0)]

    @property
    def position(self) -> int:
        """The number of the next turn. One that could not be read keeps its number."""
        return len(self.turns) + len(self.problems) + 1

    @property
    def other_lines(self) -> list[NumberedLine]:
        return [entry.line for entry in self.others]


def read_turns(entries: list[PossibleTurn], space: CodeSpace) -> VariantReading:
    reading = VariantReading(space)
    likely = [entry for entry in entries if asides.looks_like_a_turn(entry, space)]
    notation = Notation.of(_clues_in(entries, space))
    last_line = likely[-1].line.number if likely else 0
    for entry in entries:
        if not asides.is_unused(entry, reading.position):
            here = replace(notation, cows_first=entry.cows_first)
            _read_entry(reading, entry, here, is_last=entry.line.number >= last_line)
        if reading.position > MAX_TURNS + 1:
            raise UnreadableSheet(
                ReadingProblem(_("This sheet has over 200 turns. Check one game at a time."))
            )
    return reading


def _clues_in(entries: list[PossibleTurn], space: CodeSpace) -> list[str]:
    clues: list[str] = []
    for entry in entries:
        try:
            clues.append(find_guess(entry, space, len(clues) + 1).clue)
        except BadLine:
            continue
    return clues


def _read_entry(
    reading: VariantReading, entry: PossibleTurn, notation: Notation, *, is_last: bool
) -> None:
    space, position = reading.space, reading.position
    try:
        written = find_guess(entry, space, position)
        reading.guesses_found += 1
        clue = _clue_of(written, space, notation, is_last=is_last)
    except BadLine as error:
        among_turns = position > 1 and (not is_last or asides.is_stray_clue(entry))
        if asides.looks_like_a_turn(entry, space, among_turns=among_turns):
            reading.problems.append(ReadingProblem(str(error), entry.line))
        else:
            reading.others.append(entry)
        return
    opens_with_a_win = clue == (space.length, 0) and position == 1 and not is_last
    is_guess_alone = written.label is None and not written.clue.strip()
    if (opens_with_a_win or is_guess_alone) and asides.CAPTION.match(entry.text):
        reading.others.append(entry)  # "Year 4B" is no word cracked, and "Date: 2026" no lost turn.
        return
    reading.turns.append(SheetTurn(position, entry.line, written.guess, clue))
    reading.written.append(written)
    if is_bare_pair(written.clue, notation):
        reading.cows_first = notation.cows_first


def _clue_of(
    written: Written, space: CodeSpace, notation: Notation, *, is_last: bool
) -> Clue | None:
    """None for a lost turn."""
    has_no_clue = is_blank(written.clue, notation)
    repeated = next((symbol for symbol in written.guess if written.guess.count(symbol) > 1), "")
    if repeated or not written.guess:
        if has_no_clue or NO_CLUE.fullmatch(written.clue.strip(PUNCTUATION)):
            return None
        raise BadLine(
            _(
                "This guess uses %(symbol)s twice, so it gets no clue. "
                "Fix the guess, or write “lost turn” after it."
            )
            % {"symbol": repeated.upper()}
        )
    if has_no_clue:
        raise BadLine(_("This guess has no clue. Add its bulls and cows."))
    return read_clue(written.clue, length=space.length, notation=notation, is_last=is_last)
