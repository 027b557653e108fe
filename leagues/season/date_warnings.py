"""Dates that an organiser should look at: past the season's last day, or in a visitor's holiday."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.hooks import School
from leagues.models import League
from leagues.rules.timetable import Window
from leagues.season.calendars import holidays, span_in_words
from leagues.season.log_writing import day_in_words
from leagues.season.schools import visitors


@dataclass(frozen=True)
class Booking:
    """The days on which some of a matchday's fixtures are still to be played."""

    matchday: int
    window: Window
    schools: Collection[int | None] | None  # Until it is drawn, any of them may be playing.


@dataclass(frozen=True)
class Overrun:
    last_day: date
    matchdays: list[int]
    ends_on: date

    def __str__(self) -> str:
        return ngettext(
            "The season's last day is %(last)s, but matchday %(numbers)s runs until %(end)s.",
            "The season's last day is %(last)s, but matchdays %(numbers)s run on until %(end)s.",
            len(self.matchdays),
        ) % {
            "last": day_in_words(self.last_day),
            "numbers": _listed(self.matchdays),
            "end": day_in_words(self.ends_on),
        }


@dataclass(frozen=True)
class Clash:
    """A visitor's holiday is not copied, because it would stop every other school too."""

    school: School
    first_day: date
    last_day: date
    matchdays: list[int]

    @property
    def days(self) -> tuple[date, date]:
        return self.first_day, self.last_day

    def __str__(self) -> str:
        return ngettext(
            "%(school)s is closed during matchday %(numbers)s: %(days)s.",
            "%(school)s is closed during matchdays %(numbers)s: %(days)s.",
            len(self.matchdays),
        ) % {
            "school": self.school.name,
            "numbers": _listed(self.matchdays),
            "days": span_in_words(self.first_day, self.last_day),
        }


@dataclass(frozen=True)
class DateWarnings:
    overrun: Overrun | None
    clashes: list[Clash]

    def __bool__(self) -> bool:
        return bool(self.overrun or self.clashes)


def of_season(league: League, now: datetime) -> DateWarnings:
    bookings = list(_bookings(league)) if league.is_running else []
    return DateWarnings(_overrun(league, bookings), _clashes(league, bookings, now))


def of_draft(league: League, windows: Sequence[Window], now: datetime) -> DateWarnings:
    """A draft cannot overrun, because it is not published until its matchdays fit."""
    schools = set(league.entries.values_list("school", flat=True))
    bookings = [Booking(number, window, schools) for number, window in enumerate(windows, start=1)]
    return DateWarnings(None, _clashes(league, bookings, now))


def _bookings(league: League) -> Iterator[Booking]:
    day_of = league.timetable.day_of
    rows = (
        league.fixtures.unsettled()
        .filter(matchday__stage__on_finals_day=False)
        .values_list(
            "matchday__number",
            "matchday__last_day",
            "opens_at",
            "closes_at",
            "first__school",
            "second__school",
        )
    )
    for number, usual_end, opens_at, closes_at, *schools in rows.order_by().distinct():
        last_day = day_of(closes_at) if closes_at else max(usual_end, day_of(opens_at))
        yield Booking(number, Window(day_of(opens_at), last_day), schools)
    for matchday in league.matchdays.filter(is_drawn=False, stage__on_finals_day=False):
        yield Booking(matchday.number, Window(matchday.first_day, matchday.last_day), None)


def _overrun(league: League, bookings: Sequence[Booking]) -> Overrun | None:
    if not (last_day := league.last_day):
        return None
    if not (late := [each for each in bookings if each.window.last_day > last_day]):
        return None
    return Overrun(last_day, _numbers(late), max(each.window.last_day for each in late))


def _clashes(league: League, bookings: Sequence[Booking], now: datetime) -> list[Clash]:
    timetable = league.timetable
    clashes = []
    for school, calendar in visitors(league):
        theirs = [
            each
            for each in bookings
            if each.schools is None or school.organisation_id in each.schools
        ]
        for first_day, last_day in holidays(calendar, timetable.day_of(now)):
            hit = [
                each
                for each in theirs
                if timetable.count_open(
                    max(first_day, each.window.first_day), min(last_day, each.window.last_day)
                )
            ]
            if hit:
                clashes.append(Clash(school, first_day, last_day, _numbers(hit)))
    return sorted(clashes, key=lambda clash: (clash.days, clash.school.name))


def _numbers(bookings: Sequence[Booking]) -> list[int]:
    return sorted({booking.matchday for booking in bookings})


def _listed(numbers: Sequence[int]) -> str:
    *others, last = map(str, numbers)
    both = {"others": ", ".join(others), "last": last}
    return _("%(others)s and %(last)s") % both if others else last
