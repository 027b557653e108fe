"""Making matchdays, and keeping those that have not opened where the calendar has room."""

from datetime import date, datetime

from django.db.models import QuerySet

from games.rules.deadlines import DAY
from leagues.models import Fixture, League, Matchday, Stage
from leagues.rules.timetable import Timetable, Window


def add_matchday(league: League, stage: Stage, now: datetime) -> Matchday:
    """After the stage's last. Those of a later stage move back to make room."""
    matchdays = list(league.matchdays.select_related("stage"))
    earlier = [each for each in matchdays if each.stage.number <= stage.number]
    for later in reversed(matchdays[len(earlier) :]):
        league.matchdays.filter(pk=later.pk).update(number=later.number + 1)
    if stage.on_finals_day and league.finals_day:
        window = Window(league.finals_day, league.finals_day)
    else:
        taken = max([league.timetable.day_of(now), *(each.last_day for each in earlier)])
        window = next(league.timetable.windows(taken + DAY))
    matchday = new_matchday(stage, len(earlier) + 1, window)
    matchday.save()
    return matchday


def new_matchday(stage: Stage, number: int, window: Window) -> Matchday:
    return Matchday(
        league_id=stage.league_id,
        stage=stage,
        number=number,
        planned_day=window.first_day,
        first_day=window.first_day,
        last_day=window.last_day,
        is_drawn=stage.is_round_robin,
    )


def fit_knockout(league: League, stage: Stage, rounds: int, now: datetime) -> None:
    """Give it a matchday for each round. A spare one stays only if it has fixtures on record."""
    rounds, matchdays = max(rounds, 1), list(stage.matchdays.all())
    matchdays += [add_matchday(league, stage, now) for _ in range(rounds - len(matchdays))]
    for index, matchday in enumerate(matchdays):
        matchday.teams_left = 2 ** (rounds - index) if index < rounds else 0
    Matchday.objects.bulk_update(matchdays, ["teams_left"])
    for spare in reversed(matchdays[rounds:]):
        if spare.fixtures.exists():
            break
        spare.delete()


def replan_from(league: League, day: date) -> None:
    """Matchdays that were missed come one after another from this day, and not all at once."""
    _to_come(league).filter(planned_day__lt=day).update(planned_day=day)
    replan(league)


def replan(league: League, old: Timetable | None = None) -> None:
    """Put the matchdays that have not opened, and their fixtures, where the calendar has room.

    `old` is the timetable that gave them their dates, if it has just changed.
    """
    timetable = league.timetable
    played = Fixture.objects.filter(league=league).unsettled().filter(postponed=False)
    # A matchday with nothing left to play never opens, and must not push the others back.
    needed = set(played.values_list("matchday", flat=True))
    matchdays = [each for each in _to_come(league) if each.pk in needed or not each.is_drawn]
    windows = timetable.place(matchday.planned_day for matchday in matchdays)
    for matchday, window in zip(matchdays, windows, strict=True):
        _move_matchday(league, matchday, window, old or timetable)


def dates_of(league: League, matchday: Matchday) -> dict[str, datetime | None]:
    if matchday.stage.on_finals_day:
        opens_at = datetime.combine(matchday.first_day, league.opening_time, league.zone)
        return {"opens_at": opens_at, "closes_at": None}
    closes_at = league.timetable.closing(matchday.last_day) if league.has_closing_dates else None
    return {"opens_at": league.timetable.opening(matchday.first_day), "closes_at": closes_at}


def move_finals_day(league: League, day: date) -> None:
    league.finals_day = day
    league.save(update_fields=["finals_day"])
    unopened = league.matchdays.filter(stage__on_finals_day=True, opened_at=None)
    unopened.update(planned_day=day)
    for matchday in unopened:
        _move_matchday(league, matchday, Window(day, day), league.timetable)


def _to_come(league: League) -> QuerySet[Matchday]:
    """A finals day has a hall booked, so only an organiser moves it."""
    unopened = league.matchdays.filter(opened_at=None, stage__on_finals_day=False)
    return unopened.select_related("stage")


def _move_matchday(league: League, matchday: Matchday, window: Window, old: Timetable) -> None:
    """A closing day that an organiser chose stays, unless the matchday moves past it."""
    following = matchday.fixtures.filter(postponed=False, match=None)
    usual = matchday.last_day if league.has_closing_dates else None
    chosen = {
        pk: old.day_of(closes_at)
        for pk, closes_at in following.values_list("pk", "closes_at")
        if closes_at and old.day_of(closes_at) != usual
    }
    has_moved = window != (matchday.first_day, matchday.last_day)
    matchday.first_day, matchday.last_day = window
    matchday.save(update_fields=["first_day", "last_day"])
    following.update(**dates_of(league, matchday))
    for pk, day in chosen.items():
        closes_at = league.timetable.closing(max(day, window.last_day) if has_moved else day)
        following.filter(pk=pk).update(closes_at=closes_at)
