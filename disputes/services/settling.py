"""Recording a ruling and carrying it out, whoever made it."""

from collections.abc import Collection, Sequence
from datetime import datetime

from accounts.models import User
from disputes import clues, hooks
from disputes.models import Authority, Case, Rewind, Ruling
from disputes.rules import Decision, Setback
from disputes.services import notices
from disputes.services.opening import STOPPAGE
from games.models import Game, Turn
from games.services import endings, stoppages
from games.services.pages import refresh_pages
from games.services.rewinding import rewind
from games.services.starting import start_replay


def lock_case(case_id: int) -> Case:
    """The case as it stands once its game's lock is held."""
    return lock_for_ruling(Game.objects.get(cases=case_id)).cases.get(pk=case_id)


def lock_for_ruling(game: Game) -> Game:
    for lock in hooks.before_ruling:
        lock(game)
    return Game.objects.lock(game.pk)


def settle(
    case: Case,
    decision: Decision,
    *,
    authority: Authority,
    by: User | None,
    reason: str,
    now: datetime,
    admitted: Collection[Turn] = (),
) -> Ruling:
    game = case.game
    setbacks = clues.setbacks(game, admitted) if decision == Decision.STANDARD else []
    case.rulings.update(is_replaced=True)
    if decision.outcome:
        gave_a_result = [each for each in Decision if each.outcome]
        Ruling.objects.filter(case__game=game, decision__in=gave_a_result).update(is_replaced=True)
    ruling = Ruling.objects.create(
        case=case,
        number=case.rulings.count() + 1,
        decision=decision,
        authority=authority,
        made_by=by,
        made_at=now,
        reason=reason,
    )
    # Closed first, so that whatever listens for the result sees no open dispute.
    case.closed_at = case.closed_at or now
    case.decision, case.is_unheard = decision, False
    case.upheld = _favours_whoever_raised_it(case, decision, setbacks)
    case.save(update_fields=["closed_at", "decision", "upheld", "is_unheard"])
    notices.tell_ruled(ruling, now)
    for follower in hooks.case_changed:
        follower(case)
    refresh_pages(*game.sides)

    if outcome := decision.outcome:
        if decision == Decision.REPLAY:
            start_replay(game, now)
        endings.declare(game, outcome, now, retell=False)
    elif decision == Decision.STANDARD:
        stoppages.resume(game, STOPPAGE, now, tell=False)
        _rewind(ruling, setbacks, now)
    elif case.is_dispute:
        stoppages.resume(game, STOPPAGE, now, tell=False)
        endings.release_held_result(game, now)
    if decision in (Decision.STANDARD, Decision.REPLAY):
        for listener in hooks.play_given_back:
            listener(game, now)
    return ruling


def _rewind(ruling: Ruling, setbacks: Sequence[Setback], now: datetime) -> None:
    game = ruling.case.game
    standing = clues.standing_turns(game)
    rewind(
        game,
        corrections={
            standing[index]: clue
            for setback in setbacks
            for index, clue in setback.corrections.items()
        },
        strikes=[standing[index] for setback in setbacks for index in setback.struck],
        now=now,
    )
    Rewind.objects.bulk_create(
        Rewind(
            ruling=ruling,
            seat=setback.seat.value,
            round=setback.round,
            clues_corrected=len(setback.corrections),
            turns_struck=len(setback.struck),
            next_turn_number=game.sides[setback.seat].next_turn_number,
        )
        for setback in setbacks
    )


def _favours_whoever_raised_it(case: Case, decision: Decision, setbacks: Sequence[Setback]) -> bool:
    if outcome := decision.outcome:
        return case.seat is not None and outcome.winner in (None, case.seat)
    return any(setback.seat == case.seat for setback in setbacks)
