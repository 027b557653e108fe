"""The arithmetic of a case, for its referee alone: this is where live secrets are shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from disputes import clues, reasons, wording
from disputes.models import Case, Kind
from disputes.previews import Preview, preview
from disputes.rules import Decision
from games.models import Side, Turn
from games.rules import Clue, CodeSpace


@dataclass(frozen=True)
class EvidenceTurn:
    round: int
    guess: str = field(repr=False)  # Empty for a crack, which would spell out a masked secret.
    given: Clue | None
    true: Clue | None
    is_wrong: bool
    is_struck: bool
    marks: list[tuple[str, str]]  # Each is its words and a badge's tone.


@dataclass(frozen=True)
class Working:
    """A wrong count done again, symbol by symbol."""

    round: int
    guess: str = field(repr=False)
    bulls: list[str] = field(repr=False)
    cows: list[str] = field(repr=False)


@dataclass(frozen=True)
class Exhibit:
    """One side's sheet, the secret that it was guessing, and its players' past."""

    name: str
    opponent: str
    space: CodeSpace
    target: str = field(repr=False)
    lines: list[EvidenceTurn]
    workings: list[Working]
    past: dict[str, int]


@dataclass(frozen=True)
class Choice:
    decision: Decision
    title: str
    preview: Preview
    reason: str


def exhibits(case: Case, names: Sequence[str]) -> list[Exhibit]:
    return [_exhibit(case, side, names) for side in case.game.sides]


def choice(case: Case, decision: Decision, names: Sequence[str], now: datetime) -> Choice:
    return Choice(
        decision,
        wording.decision_in_words(decision, names),
        preview(case.pk, decision, names, now),
        # Overturning a colleague deserves more than the usual words.
        reasons.usual_reason(case, decision) if case.is_open else "",
    )


def _exhibit(case: Case, side: Side, names: Sequence[str]) -> Exhibit:
    game, target = case.game, side.opponent.secret
    position = game.position()
    turns = [turn for turn in game.turns if turn.seat == side.seat]
    wrong = [turn for turn in turns if clues.is_miscounted(game, turn)]
    marks = _marks(case, turns, wrong)
    return Exhibit(
        name=names[side.seat],
        opponent=names[side.opponent.seat],
        space=game.space,
        target=target,
        lines=[
            EvidenceTurn(
                round=clues.round_of(game, turn),
                guess="" if turn.guess == target else turn.guess,
                given=turn.given,
                true=position.true_clue(turn.as_played()),
                is_wrong=turn in wrong,
                is_struck=turn.struck_at is not None,
                marks=marks[turn],
            )
            for turn in turns
        ],
        workings=[_working(clues.round_of(game, turn), turn.guess, target) for turn in wrong],
        past=_past(case, side),
    )


def _marks(case: Case, turns: list[Turn], wrong: list[Turn]) -> dict[Turn, list[tuple[str, str]]]:
    sound = turns[: turns.index(wrong[0])] if wrong else []
    last_correct = [turn for turn in sound if turn.clue and not turn.struck_at][-1:]
    questioned = list(case.clues.all()) if case.kind == Kind.QUESTION else []
    dismissed = clues.dismissed_turn_ids(case.game)
    kinds = [
        (_("Last correct count"), "success", last_correct),
        (_("First miscount"), "error", wrong[:1]),
        (_("Miscount"), "error", wrong[1:]),
        (_("Questioned"), "warning", questioned),
        (_("Dismissed"), "quiet", [turn for turn in turns if turn.pk in dismissed]),
        (_("Corrected"), "quiet", [turn for turn in turns if turn.correction]),
        (_("Struck"), "quiet", [turn for turn in turns if turn.struck_at]),
        (_("Turn lost"), "quiet", [turn for turn in turns if turn.lost]),
    ]
    return {
        turn: [(words, tone) for words, tone, these in kinds if turn in these] for turn in turns
    }


def _working(round: int, guess: str, secret: str) -> Working:
    bulls = [tried for tried, hidden in zip(guess, secret, strict=True) if tried == hidden]
    cows = [tried for tried in guess if tried in secret and tried not in bulls]
    return Working(round, guess, bulls, cows)


def _past(case: Case, side: Side) -> dict[str, int]:
    people = [member.user_id for member in case.game.members if member.side_id == side.pk]
    earlier = Case.objects.filter(pk__lt=case.pk)
    raised = earlier.filter(opened_by__in=people, kind__in=[Kind.QUESTION, Kind.REPORT])
    corrected = Turn.objects.filter(
        game__in=earlier.filter(game__member__user__in=people).values("game"),
        counted_by__in=people,
        corrected_bulls__isnull=False,
    )
    return {"miscounts": corrected.count()} | raised.aggregate(
        won=Count("pk", filter=Q(upheld=True)),
        dismissed=Count("pk", filter=Q(decision=Decision.DISMISS)),
    )
