"""The arithmetic of a case, for its referee alone: this is where live secrets are shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from disputes import clues, reasons, wording
from disputes.models import Case, Kind
from disputes.rules import Decision
from disputes.services.opening import questions_left
from games.models import Side, Turn
from games.rules import Clue


@dataclass(frozen=True)
class Line:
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
    target: str = field(repr=False)
    lines: list[Line]
    workings: list[Working]
    past: dict[str, int]


@dataclass(frozen=True)
class Choice:
    decision: Decision
    title: str
    effects: list[str]
    reason: str


def exhibits(case: Case, names: Sequence[str]) -> list[Exhibit]:
    return [_exhibit(case, side, names) for side in case.game.sides]


def choice(case: Case, decision: Decision, names: Sequence[str]) -> Choice:
    return Choice(
        decision,
        wording.decision_in_words(decision, names),
        _preview(case, decision, names),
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
        target=target,
        lines=[
            Line(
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


def _preview(case: Case, decision: Decision, names: Sequence[str]) -> list[str]:
    game = case.game
    if decision == Decision.STANDARD:
        return _preview_standard(case, names)
    if decision == Decision.REPLAY:
        text = _(
            "This game is void and its secrets are shown. A new game starts with new secrets and "
            "the same rules, and %(name)s moves first again."
        )
        return [text % {"name": names[0]}]
    if not (outcome := decision.outcome):
        return _preview_dismissal(case, names)
    values = {"new": wording.result_in_words(outcome, names)}
    if not game.result:
        return [_("The game ends now: %(new)s. Both secrets are shown.") % values]
    values["old"] = wording.result_in_words(game.result.outcome, names)
    effects = [_("The result changes from “%(old)s” to “%(new)s”. Both stay on record.") % values]
    if not (hasattr(game, "follower") and game.follower.is_replay):
        return effects
    if outcome.winner is None:
        return [*effects, _("This game has been replayed, and the replay is not affected.")]
    return [*effects, _("Its replay is called off, if that is still being played.")]


def _preview_standard(case: Case, names: Sequence[str]) -> list[str]:
    game = case.game
    effects = [
        wording.setback_in_words(
            names[setback.seat],
            round=setback.round,
            corrected=len(setback.corrections),
            struck=len(setback.struck),
        )
        for setback in clues.setbacks(game)
    ]
    if game.held_result:
        effects.append(_("The held result is withdrawn."))
    if game.casual:
        effects.append(_("This is a casual game, so a wronged side may choose to start again."))
    return [*effects, _("Play goes on.")]


def _preview_dismissal(case: Case, names: Sequence[str]) -> list[str]:
    game = case.game
    if not case.is_dispute:
        return [_("Nothing in the game changes.")]
    if game.held_result:
        result = wording.result_in_words(game.held_result.outcome, names)
        return [_("The held result becomes final: %(result)s.") % {"result": result}]
    effects = [_("Play goes on, and what was questioned cannot be raised again.")]
    if case.seat is not None and questions_left(game.sides[case.seat], list(game.cases.all())) == 1:
        text = _("%(name)s will be able to question no more clues in this game.")
        effects.append(text % {"name": names[case.seat]})
    return effects
