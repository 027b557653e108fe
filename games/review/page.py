"""A finished game's picture joined with its analysis, ready for the template."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.pictures import PicturedTurn, Sheet
from games.review import chart, wording
from games.review.rounding import about, whole
from games.rules import Clue, CodeSpace, score
from games.solver.findings import Analysis, Luck, Step
from games.wording.codes import clue_in_words
from games.wording.deductions import codes_left, name_code


@dataclass(frozen=True)
class ReviewedTurn:
    row: PicturedTurn
    step: Step
    position: int
    guesses: list[str]
    secret: str
    space: CodeSpace
    is_misled: bool  # A wrong clue, this one or an earlier one, was still believed.
    is_news: bool  # This clue, or a correction just before it, changed the codes left.

    @property
    def given(self) -> Clue | None:
        return self.row.first_given or self.row.clue

    @property
    def true_clue(self) -> str:
        """In words, and only if the clue that was given differs from it."""
        truth = score(self.secret, self.row.guess)
        return clue_in_words(truth) if self.given and self.given != truth else ""

    @property
    def luck(self) -> Luck:
        """A miscount is neither good luck nor bad."""
        return self.step.luck if self.step.luck and not self.true_clue else Luck.USUAL

    @property
    def badges(self) -> list[tuple[object, str]]:
        badges: list[tuple[object, str]] = []
        if self.step.judgement:
            badges.append(wording.VERDICTS[self.step.judgement.verdict])
        if self.luck != Luck.USUAL:
            badges.append((wording.LUCK[self.luck], "quiet"))
        return badges

    @property
    def in_a_sentence(self) -> str:
        if self.row.lost and self.space.is_pictures:
            return _("This used a picture twice, so it got no clue.")
        if self.row.lost:
            return _("This used a digit or letter twice, so it got no clue.")
        if self.row.cracked:
            return _("This was the secret!")
        if self.true_clue:
            return _("The clue for this guess was counted wrongly.")
        return wording.in_a_sentence(self.step, self.position)

    @property
    def on_the_guess(self) -> str:
        if self.row.lost:
            return ""
        return wording.on_the_guess(self.step, self.position, self.guesses, self.secret, self.space)

    @property
    def on_the_clue(self) -> list[str]:
        if self.row.cracked or not self.given or not self.step.before:
            return []
        sentences = (
            wording.on_the_clue(self.step, self.position, self.space) if self.is_news else []
        )
        if self.step.after.count > 1 or not sentences:
            sentences.insert(0, codes_left(self.step.after.count))
        return sentences

    @property
    def short_list(self) -> tuple[str, ...]:
        """The codes left, when there are a few and they have changed."""
        after = self.step.after
        return after.short_list if self.is_news and after.count > 1 else ()

    @property
    def comparison(self) -> dict[str, object]:
        judgement = self.step.judgement
        if not judgement:
            return {}
        best = judgement.best_guess
        return {
            "expected": about(judgement.expected_left),
            "best": "" if best == self.row.guess else name_code(best, self.space),
            "best_expected": about(judgement.best_expected_left),
            "is_certain": judgement.best_is_certain,
            "accuracy": whole(judgement.accuracy),
        }


@dataclass(frozen=True)
class ReviewedSheet:
    name: str
    sought: str  # The other side's secret.
    space: CodeSpace
    accuracy: int | None
    lucky: int
    unlucky: int
    clues_ignored: int
    turns: list[ReviewedTurn]
    points: list[chart.Point]

    @property
    def has_marks(self) -> bool:
        return any(point.is_marked for point in self.points)


def reviewed_sheet(
    sheet: Sheet, sought: str, space: CodeSpace, analysis: Analysis
) -> ReviewedSheet:
    guesses = [row.guess for row in sheet.rows]
    counts = [analysis.start, *(step.after.count for step in analysis.steps)]
    turns = []
    uncorrected = awaiting_ruling = False
    for position, (row, step) in enumerate(zip(sheet.rows, analysis.steps, strict=True)):
        uncorrected |= row.clue is not None and row.clue != score(sought, row.guess)
        awaiting_ruling = bool(row.first_given) or (awaiting_ruling and row.struck)
        is_misled = uncorrected or awaiting_ruling
        is_news = not counts[position] == step.before == step.after.count
        turns.append(ReviewedTurn(row, step, position, guesses, sought, space, is_misled, is_news))
    luck = [turn.luck for turn in turns]
    return ReviewedSheet(
        name=sheet.name,
        sought=sought,
        space=space,
        accuracy=None if analysis.accuracy is None else whole(analysis.accuracy),
        lucky=luck.count(Luck.LUCKY),
        unlucky=luck.count(Luck.UNLUCKY),
        clues_ignored=analysis.clues_ignored,
        turns=turns,
        points=chart.plot(
            counts,
            [False, *(turn.row.struck or bool(turn.true_clue) for turn in turns)],
        ),
    )
