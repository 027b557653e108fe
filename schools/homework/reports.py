"""What a teacher is told of each pupil's homework, and of the class's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Review
from games.rules import Seat
from puzzles.clue_lines import ClueLine, clue_lines
from schools.homework.kinds.shapes import clues_in
from schools.homework.standings import Standing, State
from schools.homework.sticking import HintTaken, Skill, Slip, step_needed
from schools.models import Piece
from schools.names import labels_of

POINTS_SHOWN = 3


class Wrong(NamedTuple):
    """A stored `WrongAnswer`, with nothing missing."""

    slip: Slip
    answer: str = ""
    clue: int = 0
    counted: Sequence[int] = ()


@dataclass(frozen=True, repr=False)
class Entry:
    """One puzzle or game."""

    number: int
    piece: Piece
    review: Review | None  # The pupil's side's. It has no figures until the worker has been.
    is_reviewed: bool

    @cached_property
    def step(self) -> HintTaken | None:
        return step_needed(self.piece.hints)

    @property
    def lines(self) -> list[ClueLine]:
        puzzle, in_use = self.piece.puzzle, self.step["clues"] if self.step else ()
        return clue_lines(clues_in(puzzle), in_use=in_use, at_fault=puzzle.get("wrong", 0))

    @property
    def wrong_answers(self) -> list[Wrong]:
        return [Wrong(**each | {"slip": Slip(each["slip"])}) for each in self.piece.wrong_answers]

    @property
    def hints(self) -> list[str]:
        return [_step_in_words(hint) for hint in self.piece.hints]

    @property
    def points(self) -> set[str]:
        """Where they stuck, in words that are the same for every pupil who stuck there."""
        points = {str(wrong.slip.label) for wrong in self.wrong_answers}
        if self.step:
            points.add(str(Skill(self.step["skill"]).label))
        if self.is_given_up:
            points.add(_("Giving up a game"))
        if self.review and self.review.clues_ignored:
            points.add(_("Guessing what a clue had ruled out"))
        return points

    @property
    def is_given_up(self) -> bool:
        return bool(self.piece.game) and not (self.piece.is_open or self.piece.done_at)

    @property
    def troubles(self) -> list[str]:
        """A sentence for each. Empty if it went smoothly."""
        sentences = []
        if wrong := self.wrong_answers:
            sentences.append(_wrong_in_words(wrong))
        if self.step:
            sentences.append(_hints_in_words(self.piece.hints, self.step))
        if self.is_given_up:
            sentences.append(_("Gave up, so it does not count."))
        if self.review and (missed := self.review.clues_ignored):
            text = _("%(n)s of %(all)s guesses missed a clue.")
            sentences.append(text % {"n": missed, "all": self.review.guesses_made})
        return sentences


@dataclass(frozen=True, repr=False)
class Report:
    standing: Standing
    label: str
    entries: list[Entry]

    @property
    def troubled(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.troubles]

    @property
    def awaits_review(self) -> bool:
        return any(entry.review and not entry.is_reviewed for entry in self.entries)


class Tally(NamedTuple):
    """Without those who left before they had finished."""

    pupils: int
    done: int
    started: int
    not_started: int
    overdue: int


class Point(NamedTuple):
    words: str
    pupils: list[str]


def reports_on(standings: Sequence[Standing]) -> list[Report]:
    labels = labels_of([standing.pupil for standing in standings])
    game_ids = [piece.game_id for each in standings for piece in each.pieces if piece.game_id]
    # The pupil always guesses first.
    reviews = Review.objects.filter(side__game__in=game_ids, side__seat=Seat.FIRST)
    review_of = {
        each.side.game_id: each for each in reviews.select_related("side").defer("analysis")
    }
    waiting = set(reviews.filter(analysis__isnull=True).values_list("pk", flat=True))

    def entry(number: int, piece: Piece) -> Entry:
        review = review_of.get(piece.game_id or "")
        return Entry(number, piece, review, is_reviewed=bool(review and review.pk not in waiting))

    return [
        Report(each, labels[each.pupil.pk], [entry(*pair) for pair in enumerate(each.pieces, 1)])
        for each in standings
    ]


def tally(standings: Iterable[Standing]) -> Tally:
    counted = [each for each in standings if each.state != State.LEFT]
    unfinished = [each for each in counted if not each.finished_at]
    started = sum(bool(each.pieces) for each in unfinished)
    return Tally(
        pupils=len(counted),
        done=len(counted) - len(unfinished),
        started=started,
        not_started=len(unfinished) - started,
        overdue=sum(each.state == State.OVERDUE for each in unfinished),
    )


def commonest_in(reports: Sequence[Report]) -> list[Point]:
    """By pupils and not by times, so that one child's many guesses do not speak for the class."""
    met = [(each.label, {p for entry in each.entries for p in entry.points}) for each in reports]
    counts = Counter(point for _label, points in met for point in sorted(points))
    return [
        Point(point, [label for label, points in met if point in points])
        for point, _count in counts.most_common(POINTS_SHOWN)
    ]


def _name_clues(numbers: Iterable[int]) -> str:
    named = [str(number) for number in sorted(set(numbers))]
    return ngettext("clue %s", "clues %s", len(named)) % get_text_list(list(named), _("and"))


def _wrong_in_words(wrong: list[Wrong]) -> str:
    n, first = len(wrong), wrong[0]
    if first.counted:
        text = ngettext("%(n)s wrong count: %(slip)s.", "%(n)s wrong counts: %(slip)s.", n)
        return text % {"n": n, "slip": first.slip.label}
    clues = _name_clues(each.clue for each in wrong)
    if not first.answer:
        return _("Wrongly blamed %s.") % clues
    text = ngettext(
        "%(n)s wrong answer, breaking %(clues)s.", "%(n)s wrong answers, breaking %(clues)s.", n
    )
    return text % {"n": n, "clues": clues}


def _step_in_words(hint: HintTaken) -> str:
    skill = Skill(hint["skill"]).label
    if "turn" in hint:
        return _("%(skill)s (turn %(n)s)") % {"skill": skill, "n": hint["turn"]}
    return f"{skill} ({_name_clues(hint['clues'])})" if hint["clues"] else str(skill)


def _hints_in_words(hints: Sequence[HintTaken], step: HintTaken) -> str:
    text = ngettext("%(n)s hint, for: %(step)s.", "%(n)s hints, for: %(step)s.", len(hints))
    return text % {"n": len(hints), "step": _step_in_words(step)}
