"""Where a league with draws or a finals day has got to, and what it is waiting for."""

from dataclasses import dataclass
from datetime import datetime

from leagues.models import League, Matchday
from leagues.season.opening import ready_to_start
from leagues.tables.podium import Podium, podium_of
from leagues.tables.results import Results
from leagues.tables.stored import ListedFixture


@dataclass(frozen=True)
class Progress:
    current: Matchday | None  # The first that is not settled.
    lines: list[ListedFixture]  # Its fixtures.
    unsettled: int
    can_start: bool  # On a finals day, some of them are waiting for an organiser's button.
    is_early: bool  # Its first day has not come.
    is_overdue: bool  # Its last day has passed, and no closing date will end it.
    awaits_qualifiers: bool
    misses_finals_day: Matchday | None  # The last before the finals day, if it is not over by then.
    standing_draws: list[Matchday]
    in_dispute: list[ListedFixture]  # Of earlier matchdays, so a draw or the title rests on them.
    podium: Podium


def progress_of(league: League, now: datetime) -> Progress | None:
    """None for a plain round robin, in which nothing waits for anything else."""
    results = Results(league)
    if all(stage.is_round_robin and not stage.on_finals_day for stage in results.stages):
        return None
    to_play = [each for each in results.matchdays if not results.are_settled([each])]
    current = to_play[0] if to_play and league.is_running else None
    fixtures = league.fixtures.filter(matchday=current, is_redrawn=False)
    unsettled = list(fixtures.unsettled().values_list("closes_at", flat=True))
    today = league.timetable.day_of(now)
    is_finals = bool(current and current.stage.on_finals_day)
    is_past = bool(current and current.opened_at and current.last_day < today)
    knockout = results.knockout_stage
    disputed = league.fixtures.filter(match__in=results.disputed, is_redrawn=False)
    return Progress(
        current=current,
        lines=results.lines(fixtures),
        unsettled=len(unsettled),
        can_start=bool(current and is_finals and ready_to_start(current, now).exists()),
        is_early=bool(current and current.first_day > today),
        is_overdue=is_past and None in unsettled,
        awaits_qualifiers=bool(
            current and knockout and results.table_is_settled and not knockout.confirmed_at
        ),
        misses_finals_day=_too_late_for_finals(league, to_play) if current else None,
        # One that has been played out is history, unless the title rests on it.
        standing_draws=[
            each
            for each in results.matchdays
            if each.draw_stands and (each in to_play or each.stage.is_knockout)
        ],
        in_dispute=results.lines(disputed.exclude(matchday__in=to_play)),
        podium=podium_of(results),
    )


def _too_late_for_finals(league: League, to_play: list[Matchday]) -> Matchday | None:
    before = [each for each in to_play if not each.stage.on_finals_day]
    is_late = before and league.finals_day and before[-1].last_day >= league.finals_day
    return before[-1] if is_late else None
