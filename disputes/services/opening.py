"""Opening a case, and answering one.

Nothing that a player gets back from a question depends on whether the clue was wrong.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from disputes import clues, hooks
from disputes.models import Case, Kind, Preset, Statement
from disputes.pages import refresh_referees_pages
from disputes.rules import Decision
from disputes.services import notices
from disputes.services.reports import find_referees
from disputes.services.texts import ANSWER_PRESETS, OPENING_PRESETS, Words, checked_words
from games.models import Game, Side, Turn
from games.rules import Outcome
from games.services import stoppages
from games.services.pages import refresh_pages
from games.services.transactions import at_the_board

STOPPAGE = "dispute"
DISMISSALS_ALLOWED = 2
TIME_TO_REPORT = timedelta(days=7)


@contextmanager
def speaking_up(game_id: str, player: User, now: datetime) -> Iterator[Side]:
    """As `games.services.transactions.speaking`, but the game may be stopped or over."""
    with at_the_board(game_id, player, now) as side:
        if not speaks_for(side, player):
            raise Refused(_("Only your team's spokesperson can do that."))
        yield side


def speaks_for(side: Side, player: User) -> bool:
    """A finished game keeps its spokesperson, who may since have left, so any teammate will do."""
    return side.spokesperson_id == player.pk or (side.game.is_over and player in side.players)


def question(
    *, game_id: str, player: User, number: int | None, words: Words, now: datetime
) -> Game:
    """Question the clue to one turn or, with no number, every clue that the side holds."""
    with speaking_up(game_id, player, now) as side:
        game = side.game
        if game.is_over:
            raise Stale(_("This game has ended, so its clues cannot be questioned."))
        cases = list(game.cases.all())
        if any(case.is_open and case.is_dispute for case in cases):
            raise Stale(_("A count is being checked already. Please wait for the ruling."))
        if not questions_left(side, cases):
            raise Refused(_("Two of your questions were dismissed, so you cannot ask another."))
        turns = [turn for turn in open_to_question(side) if number in (None, turn.number)]
        if not turns:
            raise Stale(_("That clue is settled, so it cannot be questioned."))
        words = checked_words(game, words, OPENING_PRESETS[Kind.QUESTION])
        case = _open_dispute(game, Kind.QUESTION, turns, now, side=side)
        _record(case, side, player, words, now)
        stoppages.stop(game, STOPPAGE, now)
        return game


def questions_left(side: Side, cases: Sequence[Case]) -> int:
    dismissed = (Kind.QUESTION, side.seat, Decision.DISMISS)
    return DISMISSALS_ALLOWED - sum((c.kind, c.seat, c.decision) == dismissed for c in cases)


def open_to_question(side: Side) -> list[Turn]:
    dismissed = clues.dismissed_turn_ids(side.game)
    return [turn for turn in clues.hand_counts(side) if turn.pk not in dismissed]


def run_final_check(game: Game, outcome: Outcome, now: datetime) -> bool:
    """Hold a result that a miscount may have decided."""
    turns = clues.failing_the_final_check(game, outcome) if game.by_hand else []
    if turns:
        close_overtaken_dispute(game, now)
        _open_dispute(game, Kind.FINAL_CHECK, turns, now)
    return bool(turns)


def close_overtaken_dispute(game: Game, now: datetime) -> None:
    """Play has ended some other way, so there is nothing left to rule on. Reports stay open."""
    for case in game.cases.open().disputes() if game.by_hand else ():
        case.closed_at = now
        case.save(update_fields=["closed_at"])
        refresh_referees_pages(case)


def report(*, game_id: str, player: User, words: Words, now: datetime) -> Case:
    with speaking_up(game_id, player, now) as side:
        game = side.game
        if obstacle := obstacle_to_reporting(side, now):
            raise Refused(obstacle)
        words = checked_words(game, words, OPENING_PRESETS[Kind.REPORT])
        if not words.preset:
            raise Refused(_("Choose what went wrong."))
        case = Case.objects.create(
            game=game,
            kind=Kind.REPORT,
            organisation_id=game.organisation_id,
            seat=side.seat,
            opened_by=player,
            opened_at=now,
        )
        game.reported = True
        game.save(update_fields=["reported"])
        _record(case, side, player, words, now)
        find_referees(case, now)
        _announce(case, now)
        refresh_pages(*game.sides, in_private=True)
        return case


def is_too_late_to_report(game: Game, now: datetime) -> bool:
    return game.finished_at is not None and now > game.finished_at + TIME_TO_REPORT


def obstacle_to_reporting(side: Side, now: datetime) -> str | None:
    game = side.game
    if game.is_practice:
        return _("A game against the computer cannot be reported.")
    if game.cases.filter(kind=Kind.REPORT, seat=side.seat).exists():
        return _("You have reported a problem in this game. Each side can report one.")
    if is_too_late_to_report(game, now):
        return _("This game ended over seven days ago, so it is too late to report it.")
    return None


def answer(*, game_id: str, player: User, case_id: int, words: Words, now: datetime) -> Game:
    with speaking_up(game_id, player, now) as side:
        game = side.game
        case = game.cases.open().filter(pk=case_id).first()
        if not case:
            raise Stale(_("That has been settled already."))
        if not may_answer(side, case):
            raise Stale(_("You have had your say. Please wait for the ruling."))
        words = checked_words(game, words, answers_for(side, case))
        if not words:
            raise Refused(_("Your answer is empty. Say what you think happened."))
        _record(case, side, player, words, now)
        refresh_pages(*game.sides, in_private=True)
        return game


def may_answer(side: Side, case: Case) -> bool:
    spoken = {case.seat, *(statement.seat for statement in case.statements.all())}
    return case.is_open and side.seat not in spoken


def is_in_question(side: Side, case: Case) -> bool:
    """Whether a dispute is about clues that this side gave."""
    return any(turn.seat != side.seat for turn in case.clues.all())


def answers_for(side: Side, case: Case) -> tuple[Preset, ...]:
    if case.is_dispute and not is_in_question(side, case):
        return OPENING_PRESETS[Kind.QUESTION]
    return ANSWER_PRESETS[case.kind]


def _open_dispute(
    game: Game, kind: Kind, turns: list[Turn], now: datetime, side: Side | None = None
) -> Case:
    case = Case.objects.create(
        game=game,
        kind=kind,
        organisation_id=game.organisation_id,
        seat=side.seat if side else None,
        opened_by_id=side.spokesperson_id if side else None,
        opened_at=now,
        has_miscount=bool(clues.setbacks(game)),
    )
    case.clues.add(*turns)
    _announce(case, now)
    return case


def _announce(case: Case, now: datetime) -> None:
    notices.tell_opened(case, now)
    for follower in hooks.case_changed:
        follower(case)


def _record(case: Case, side: Side, author: User, words: Words, now: datetime) -> None:
    if words:
        Statement.objects.create(
            case=case,
            seat=side.seat,
            author=author,
            preset=words.preset,
            text=words.text,
            made_at=now,
        )
