"""What a league needs from someone, a line each, for their home page and their daily mail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.models import League
from leagues.season.date_warnings import DateWarnings
from leagues.season.progress import Progress, progress_of
from leagues.season.to_do import ToDoList

LONGEST_LIST = 300
HOLIDAY_NOTICE = timedelta(days=7)


@dataclass(frozen=True)
class Need:
    title: str
    subjects: Sequence[object] = ()
    due: datetime | None = None

    @property
    def detail(self) -> str:
        return Truncator(", ".join(map(str, self.subjects))).chars(LONGEST_LIST)


def needs_of(league: League, found: ToDoList, now: datetime, *, organises: bool) -> list[Need]:
    needs = list(_news(league, found, now))
    if organises and (progress := progress_of(league, now)):
        needs += _waiting_for_a_word(progress)
    if organises and (dates := _pressing(found.dates, league.timetable.day_of(now))):
        needs.append(Need(_("dates to check"), [" ".join(dates)]))
    return needs


def _news(league: League, found: ToDoList, now: datetime) -> Iterator[Need]:
    if count := len(found.closing):
        title = ngettext("%(n)s fixture closes soon", "%(n)s fixtures close soon", count)
        soonest = min(fixture.closes_at for fixture in found.closing if fixture.closes_at)
        yield Need(title % {"n": count}, list(found.closing), soonest if soonest > now else None)
    if slow := [idle.entry for idle in found.idle if idle.is_slow]:
        count = len(slow)
        if league.has_teams:
            title = ngettext("%(n)s team has not moved", "%(n)s teams have not moved", count)
        else:
            title = ngettext("%(n)s player has not moved", "%(n)s players have not moved", count)
        yield Need(title % {"n": count}, list(slow))
    if disputed := [dispute.fixture for dispute in found.disputes if dispute.may_rule]:
        yield Need(_("waiting for your ruling"), list(disputed))
    if found.waiting:
        yield Need(_("waiting for a place"), list(found.waiting))
    if found.short_of_players:
        yield Need(_("short of players"), list(found.short_of_players))
    if found.matchday_is_due:
        yield Need(_("ready for you to open"), [found.next_matchday])


def _waiting_for_a_word(progress: Progress) -> Iterator[Need]:
    if progress.awaits_qualifiers:
        yield Need(_("confirm the qualifiers"), [progress.current])
    if progress.can_start and not progress.is_early:
        yield Need(_("ready for you to start"), [progress.current])
    if progress.is_overdue:
        yield Need(_("the league is waiting for this to end"), [progress.current])
    if progress.current in progress.standing_draws:
        yield Need(_("a result was corrected after this draw"), [progress.current])


def _pressing(dates: DateWarnings, today: date) -> list[str]:
    """A holiday that the organiser means to play through must not be in the mail all term."""
    near = [clash for clash in dates.clashes if clash.first_day <= today + HOLIDAY_NOTICE]
    return [str(warning) for warning in (dates.overrun, *near) if warning]
