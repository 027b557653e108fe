"""A set of printable sheets, which follows from a few choices and its number."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle, islice
from zlib import crc32

from django_stubs_ext import StrOrPromise

from games.rules import CodeSpace
from games.solver.puzzles import (
    LEVELS,
    CountQuestion,
    MiscountPuzzle,
    Puzzle,
    new_miscount_puzzle,
    new_puzzle,
)
from puzzles import supply
from puzzles.clue_lines import ClueLine, clue_lines, symbols_to_think_about
from puzzles.kinds import Kind
from puzzles.wording import miscounts
from puzzles.wording.feedback import describe_code
from puzzles.wording.hints import explain
from puzzles.wording.phrases import SHORT_PLACES

VERSIONS = "ABCDEF"
PER_SHEET = (2, 4, 6)
MOST_COPIES = 40
RISING = 0  # As a level: each sheet goes from the easiest to the hardest.
COUNTS_TO_A_PUZZLE = 3


@dataclass(frozen=True)
class Item:
    """One puzzle on a sheet."""

    level: int
    puzzle: Puzzle | MiscountPuzzle

    @property
    def lines(self) -> list[ClueLine]:
        return clue_lines(self.puzzle.clues)

    @property
    def symbols(self) -> list[str]:
        return symbols_to_think_about(self.puzzle.space, self.puzzle.clues)

    @property
    def note(self) -> str:
        """For the key: a hint to give a child who is stuck, or why that clue is the wrong one."""
        puzzle = self.puzzle
        if isinstance(puzzle, MiscountPuzzle):
            return miscounts.explain_blame(puzzle, puzzle.wrong)
        first = next(hint for hint in puzzle.hints if hint.clues)
        return str(explain(first, puzzle.space, puzzle.clues))


@dataclass(frozen=True)
class Sheet:
    name: str
    items: list[Item] | list[CountQuestion]

    @property
    def label(self) -> str:
        """It ends in check digits, so that no key seems to fit a sheet with other puzzles.

        Other choices give others under the same name, and so does a school's blocked word.
        """
        printed = [
            item.puzzle.clues if isinstance(item, Item) else (item.secret, item.guess)
            for item in self.items
        ]
        return f"{self.name}-{crc32(json.dumps(printed).encode()) % 1000:03}"


@dataclass(frozen=True)
class SheetSet:
    kind: Kind
    space: CodeSpace
    level: int
    per_sheet: int
    copies: int
    versions: int
    number: int

    @property
    def about_the_code(self) -> str:
        return describe_code(self.space)

    @property
    def places(self) -> tuple[StrOrPromise, ...]:
        return SHORT_PLACES[: self.space.length]

    @property
    def has_room_to_think(self) -> bool:
        return self.per_sheet < max(PER_SHEET)

    def different_sheets(self) -> list[Sheet]:
        """Sheet A is the same however many others there are."""
        return [self._sheet(letter) for letter in VERSIONS[: min(self.versions, self.copies)]]

    def pile(self, different: Iterable[str]) -> list[str]:
        return list(islice(cycle(different), self.copies))

    def _sheet(self, letter: str) -> Sheet:
        # No seed is a number alone, so a sheet's puzzles cannot be looked up with their hints.
        name = f"{self.number}{letter}"
        if self.kind == Kind.COUNT:
            seeds = (f"{name}{n}" for n in range(self.per_sheet * COUNTS_TO_A_PUZZLE))
            return Sheet(
                name, [supply.make(supply.count_question, self.space, 1, s) for s in seeds]
            )
        return Sheet(name, [self._item(name, n) for n in range(self.per_sheet)])

    def _item(self, name: str, position: int) -> Item:
        rising = LEVELS[round(position * (len(LEVELS) - 1) / (self.per_sheet - 1))]
        level, seed = rising if self.level == RISING else self.level, f"{name}{position}"
        if self.kind == Kind.CRACK:
            return Item(level, supply.make(new_puzzle, self.space, level, seed))
        return Item(level, supply.make(new_miscount_puzzle, self.space, level, seed))
