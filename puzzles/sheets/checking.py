"""Check a sheet's clues against its secret, or against each other."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.rules import Clue, is_possible, score
from puzzles.sheets.sheet import ScoreSheet, SheetTurn


class CheckedTurn(NamedTuple):
    turn: SheetTurn
    fits: int  # Codes that fit this clue and all before it.
    true_clue: Clue | None  # Known only with the secret.
    is_impossible: bool
    repairs: tuple[Clue, ...]  # When no code fits: other clues here with which some code would.

    @property
    def is_wrong(self) -> bool:
        return self.true_clue is not None and self.true_clue != self.turn.clue


@dataclass(frozen=True)
class CheckedSheet:
    sheet: ScoreSheet
    turns: tuple[CheckedTurn, ...]
    fitting: tuple[str, ...]

    @property
    def wrong(self) -> list[int]:
        return [each.turn.number for each in self.turns if each.is_wrong]

    @property
    def contradiction(self) -> int | None:
        """The first turn after which no code fits."""
        return next((each.turn.number for each in self.turns if not each.fits), None)

    @property
    def suspects(self) -> list[int]:
        """The turns whose clue, changed alone, would let some code fit."""
        return [each.turn.number for each in self.turns if each.repairs]

    @property
    def is_sound(self) -> bool:
        return bool(self.fitting) and not self.wrong

    @property
    def fits_with_leading_zero(self) -> bool:
        space = self.sheet.space
        if self.fitting or space.is_words or space.leading_zero:
            return False
        wider = replace(self.sheet, space=replace(space, leading_zero=True))
        return bool(check_sheet(wider).fitting)


def check_sheet(sheet: ScoreSheet) -> CheckedSheet:
    codes = _candidates(sheet)
    fitting, counts, seen = codes, [], set()
    for turn in sheet.turns:
        if turn.clue and (turn.guess, turn.clue) not in seen:
            seen.add((turn.guess, turn.clue))
            fitting = [code for code in fitting if score(code, turn.guess) == turn.clue]
        counts.append(len(fitting))

    repairs = {} if fitting else _repairs(sheet, codes)
    checked = (
        CheckedTurn(
            turn=turn,
            fits=count,
            true_clue=score(sheet.secret, turn.guess) if sheet.secret and turn.clue else None,
            is_impossible=bool(turn.clue and not is_possible(turn.clue, sheet.space)),
            repairs=tuple(sorted(repairs.get((turn.guess, turn.clue), ()))),
        )
        for turn, count in zip(sheet.turns, counts, strict=True)
    )
    return CheckedSheet(sheet, tuple(checked), tuple(fitting))


def _candidates(sheet: ScoreSheet) -> list[str]:
    """On paper nobody is held to our word list, so a secret that the sheet shows is added."""
    cracks = {turn.guess for turn in sheet.turns if turn.clue == (sheet.space.length, 0)}
    return sorted({*sheet.space.codes(), *cracks, sheet.secret} - {""})


def _repairs(sheet: ScoreSheet, codes: list[str]) -> dict[tuple[str, Clue | None], set[Clue]]:
    """Find the codes that disagree with exactly one turn, and what each would have scored there."""
    given = Counter((turn.guess, turn.clue) for turn in sheet.turns if turn.clue)
    repairs: dict[tuple[str, Clue | None], set[Clue]] = {}
    for code in codes:
        misses = (pair for pair in given if score(code, pair[0]) != pair[1])
        miss = next(misses)
        if given[miss] == 1 and next(misses, None) is None:
            repairs.setdefault(miss, set()).add(score(code, miss[0]))
    return repairs
