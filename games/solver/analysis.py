"""Judging one side's guesses by the clues it had been given when it made them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import log
from typing import NamedTuple

import numpy as np

from games.rules import Clue, CodeSpace
from games.solver.codebook import Codebook, Codes, codebook
from games.solver.deduction import clearest_conflict, knowledge_of
from games.solver.findings import Analysis, Attempt, Deductions, GuessQuality, Judgement, Luck, Step
from games.solver.search import PAIR_CAP, best_of, guesses_to_weigh, survey
from games.solver.tree import is_perfect_guess

GOOD_ACCURACY = 90
# A guess that cannot win gives that chance up, so it must do better to be praised.
PROBE_ACCURACY = 95
# A guess teaches little if it leaves more than this share of the codes. Any less would fault
# 67890 after 12345, which is the opening that we teach.
TEACHES_LITTLE = Fraction(3, 4)
# A clue is lucky or unlucky when it leaves this many times fewer or more codes than expected.
LUCK_RATIO = 1.5
# A sheet that has scored this many pairs goes on with small searches, so no game is slow.
SHEET_BUDGET = 5 * PAIR_CAP
SMALL_CAP = 100_000


class _Yardstick(NamedTuple):
    """The best guess in a position, and how the best one that could be the secret compares."""

    guess: str
    expected_left: float
    fitting_expected_left: float
    is_certain: bool


def analyse(space: CodeSpace, sheet: Sequence[Attempt], *, never_slips: bool = False) -> Analysis:
    """A player that `never_slips` meant any guess that could not be the secret as a test."""
    book = codebook(space)
    judge = Judge(book, never_slips=never_slips)
    known: dict[int, tuple[str, Clue]] = {}
    left = book.all
    after = knowledge_of(book, left)
    steps = []
    for turn, attempt in enumerate(sheet):
        stated = after.deductions
        if (corrected := _clues_known_at(turn, sheet)) != known:
            known, left = corrected, book.all
            for guess, clue in known.values():
                left = book.fitting(left, guess, clue)
            # What was deduced from a wrong clue is in doubt, so everything is stated afresh.
            after, stated = knowledge_of(book, left), Deductions()

        before = after
        judgement = luck = None
        if attempt.guess and len(left):
            judgement = judge.judge(attempt.guess, known, left)
        if attempt.guess and attempt.clue:
            known[turn] = (attempt.guess, attempt.clue)
            left = book.fitting(left, attempt.guess, attempt.clue)
            cracked = attempt.clue.bulls == space.length
            if judgement and len(left):
                luck = _luck(judgement.expected_left, 0 if cracked else len(left))
        after = before if len(left) == before.count else knowledge_of(book, left)
        if judgement and _was_a_test(judgement, before.count, after.count):
            judgement = replace(judgement, verdict=GuessQuality.TEST)
        learned = after.deductions.since(stated)
        steps.append(Step(before.count, after, learned, judgement, luck))
    return Analysis(len(book.all), tuple(steps))


def _clues_known_at(turn: int, sheet: Sequence[Attempt]) -> dict[int, tuple[str, Clue]]:
    return {
        earlier: (attempt.guess, clue)
        for earlier, attempt in enumerate(sheet[:turn])
        if attempt.guess and (clue := attempt.clue_known_at(turn))
    }


class Judge:
    def __init__(self, book: Codebook, *, never_slips: bool = False) -> None:
        self.book = book
        self.never_slips = never_slips
        self.budget = SHEET_BUDGET
        self.yardsticks: dict[bytes, _Yardstick] = {}

    def judge(self, guess: str, known: dict[int, tuple[str, Clue]], left: Codes) -> Judgement:
        position = left.tobytes()
        if position not in self.yardsticks:
            self.yardsticks[position] = self._measure(known, left)
        best = self.yardsticks[position]
        expected = int((self.book.split(left, guess)[:-1] ** 2).sum()) / len(left)
        if expected <= best.expected_left:
            best = best._replace(guess=guess, expected_left=expected)
        accuracy = 100 * (_progress(len(left), expected) / _progress(len(left), best.expected_left))
        conflict = clearest_conflict(guess, known)
        if not conflict:
            verdict = _verdict_if_it_fits(accuracy)
        elif (
            self.never_slips
            or accuracy >= PROBE_ACCURACY
            or expected <= best.fitting_expected_left
            or is_perfect_guess(self.book.space, list(known.values()), guess)
        ):
            verdict = GuessQuality.PROBE
        else:
            verdict = GuessQuality.IGNORED_CLUE
        return Judgement(
            verdict, accuracy, expected, best.guess, best.expected_left, best.is_certain, conflict
        )

    def _measure(self, known: dict[int, tuple[str, Clue]], left: Codes) -> _Yardstick:
        book = self.book
        pool = guesses_to_weigh(book, list(known.values()), left)
        squares = np.arange(len(left) + 1, dtype=np.float64) ** 2
        found = survey(book, left, pool, squares, PAIR_CAP if self.budget > 0 else SMALL_CAP)
        self.budget -= len(found.guesses) * max(len(left), book.crack)
        return _Yardstick(
            guess=book.names[best_of(book, found)],
            expected_left=float(found.costs.min()) / len(left),
            fitting_expected_left=float(found.costs[found.fits].min()) / len(left),
            is_certain=found.is_complete,
        )


def _was_a_test(judgement: Judgement, before: int, after: int) -> bool:
    """Bad luck makes no guess a fault, and nor is one that did teach something.

    Once one code is left, a guess can teach only that a clue was miscounted.
    """
    if judgement.verdict != GuessQuality.IGNORED_CLUE:
        return False
    return min(judgement.expected_left, after) <= TEACHES_LITTLE * before


def _progress(before: float, after: float) -> float:
    """Halving the codes is worth the same at any size. Adding one makes a crack finite."""
    return log((before + 1) / (after + 1))


def _verdict_if_it_fits(accuracy: float) -> GuessQuality:
    if accuracy == 100:
        return GuessQuality.BEST
    return GuessQuality.GOOD if accuracy >= GOOD_ACCURACY else GuessQuality.FAIR


def _luck(expected_left: float, left: int) -> Luck:
    ratio = (expected_left + 1) / (left + 1)
    if ratio >= LUCK_RATIO:
        return Luck.LUCKY
    return Luck.UNLUCKY if ratio <= 1 / LUCK_RATIO else Luck.USUAL
