"""From a draft's teams and dates to its divisions, matchdays and fixtures."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from leagues.models import Act, Division, Entry, Fixture, League, Matchday
from leagues.models.teams import FEWEST_MEMBERS
from leagues.rules.dividing import propose_divisions
from leagues.rules.pairings import matchdays_needed, season
from leagues.rules.timetable import Window
from leagues.season.dates import dates_of
from leagues.season.log_writing import record
from leagues.season.transactions import DRAFT, RUNNING, as_organiser


@dataclass(frozen=True)
class Plan:
    """A draft as it would be published."""

    league: League
    entries: list[Entry]
    divisions: dict[Division, list[Entry]]
    windows: list[Window]

    @property
    def matchdays(self) -> int:
        largest = max(map(len, self.divisions.values()), default=0)
        return matchdays_needed(largest, self.league.cycles)

    @property
    def undivided_matchdays(self) -> int:
        return matchdays_needed(len(self.entries), self.league.cycles)

    @property
    def unplaced(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.division_id]

    def problems(self) -> list[str]:
        if len(self.entries) < 2:
            return [_("A league needs at least two teams or players.")]
        if not self.league.first_day:
            return [_("Choose the dates first.")]
        problems = [
            _("%(team)s needs at least two players.") % {"team": entry}
            for entry in self.entries
            if entry.team and len(entry.players) < FEWEST_MEMBERS
        ]
        needed = self.matchdays if self.divisions else self.undivided_matchdays
        if needed > len(self.windows):
            text = _("The matchdays do not fit. You need %(needed)s, and your dates hold %(n)s.")
            problems.append(text % {"needed": needed, "n": len(self.windows)})
        if self.unplaced:
            problems.append(_("Not in a division yet: %(n)s.") % {"n": len(self.unplaced)})
        return problems + [
            _("%(division)s needs at least two teams.") % {"division": division}
            for division, entries in self.divisions.items()
            if len(entries) < 2
        ]


def plan_of(league: League, now: datetime) -> Plan:
    entries = list(league.entries.with_players())
    divisions = {
        division: [entry for entry in entries if entry.division_id == division.pk]
        for division in league.divisions.all()
    }
    return Plan(league, entries, divisions, _windows(league, now))


def propose(league: League, now: datetime, *, keep_together: bool = False) -> list[list[Entry]]:
    """Empty if no divisions would fit."""
    lessons = defaultdict(list)
    for entry in league.entries.all():
        lessons[entry.lesson].append(entry)
    proposal = propose_divisions(
        list(lessons.values()),
        matchdays=len(_windows(league, now)),
        cycles=league.cycles,
        keep_together=keep_together,
    )
    return proposal or []


def accept_proposal(*, league: League, keep_together: bool, by: User, now: datetime) -> None:
    with as_organiser(league.pk, by, DRAFT) as league:
        proposal = propose(league, now, keep_together=keep_together)
        if not proposal:
            raise Refused(_("No divisions fit these dates. Choose a later last day."))
        divide(league, proposal)


def arrange(
    *, league: League, numbers: Mapping[int, int], own_pace: Mapping[int, bool], by: User
) -> None:
    """Put each entry, by id, in the division with this number. Empty divisions disappear.

    A division whose pace is left out gets the one that suits its teams.
    """
    with as_organiser(league.pk, by, DRAFT) as league:
        groups = defaultdict(list)
        for entry in league.entries.filter(pk__in=numbers):
            groups[numbers[entry.pk]].append(entry)
        used = sorted(groups)
        divide(league, [groups[number] for number in used], [own_pace.get(n) for n in used])


def divide(
    league: League, groups: Sequence[Collection[Entry]], paces: Sequence[bool | None] = ()
) -> None:
    league.divisions.all().delete()
    for index, entries in enumerate(groups):
        chosen = paces[index] if paces else None
        own_pace = never_meet(entries) if chosen is None else chosen
        division = league.divisions.create(number=index + 1, own_pace=own_pace)
        league.entries.filter(pk__in=[entry.pk for entry in entries]).update(division=division)


def never_meet(entries: Iterable[Entry]) -> bool:
    """Whether some of these teams share no lesson, so that taking turns would take weeks."""
    return len({entry.lesson for entry in entries}) > 1


def publish(*, league: League, by: User, now: datetime) -> None:
    with as_organiser(league.pk, by, DRAFT, RUNNING) as league:
        if not league.is_draft:
            raise Stale(_("This league is published already."))
        plan = plan_of(league, now)
        if problems := plan.problems():
            raise Refused(" ".join(problems))
        matchdays = Matchday.objects.bulk_create(
            Matchday(
                league=league, number=number, planned_day=first, first_day=first, last_day=last
            )
            for number, (first, last) in enumerate(plan.windows[: plan.matchdays], start=1)
        )
        dates = [dates_of(league, matchday) for matchday in matchdays]
        Fixture.objects.bulk_create(
            Fixture(
                league=league, matchday=matchdays[day], first=first, second=second, **dates[day]
            )
            for entries in plan.divisions.values()
            for day, pairs in enumerate(season(entries, league.cycles))
            for first, second in pairs
        )
        league.state, league.next_digest_at = RUNNING, league.timetable.opening_after(now)
        league.save(update_fields=["state", "next_digest_at"])
        record(league, Act.PUBLISH, by, now)


def _windows(league: League, now: datetime) -> list[Window]:
    """A draft that was left for a while starts from today."""
    if not (league.first_day and league.last_day):
        return []
    timetable = league.timetable
    start = max(league.first_day, timetable.day_of(timetable.closing_from(now)))
    return list(timetable.windows(start, league.last_day))
