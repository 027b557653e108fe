"""A draft as it would be published."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.deadlines import DAY
from leagues.models import Division, Entry, League
from leagues.models.fixtures import round_name
from leagues.models.teams import FEWEST_MEMBERS
from leagues.rules.dividing import propose_divisions
from leagues.rules.formats import MOST_MATCHDAYS_IN_A_DAY, Format, Kind, propose_formats
from leagues.rules.pairings import matchdays_needed
from leagues.rules.swiss import most_matchdays
from leagues.rules.timetable import Window
from leagues.setup.formats import describe_format


class PlannedMatchday(NamedTuple):
    number: int
    window: Window
    teams_left: int

    @property
    def name(self) -> str:
        return round_name(self.teams_left) if self.teams_left else ""


@dataclass(frozen=True)
class Plan:
    league: League
    entries: list[Entry]
    divisions: dict[Division, list[Entry]]
    windows: list[Window]  # Those before any finals day.
    format: Format

    @property
    def is_round_robin(self) -> bool:
        return self.format.kind == Kind.ROUND_ROBIN

    @property
    def is_all_in_a_day(self) -> bool:
        has_nothing_before = self.format.kind == Kind.KNOCKOUT or not self.windows
        return bool(self.league.finals_day) and has_nothing_before

    @property
    def groups(self) -> list[tuple[Division, list[Entry]]]:
        """Any other format has everyone in one division, whenever they entered."""
        if self.is_round_robin or list(self.divisions.values()) == [self.entries]:
            return list(self.divisions.items())
        own_pace = never_meet(self.entries) or any(each.own_pace for each in self.divisions)
        return [(Division(number=1, own_pace=own_pace), self.entries)]

    @property
    def table_matchdays(self) -> int:
        if not self.is_round_robin:
            return self.format.swiss_matchdays
        largest = max(map(len, self.divisions.values()), default=len(self.entries))
        return matchdays_needed(largest, self.league.cycles)

    @property
    def knockout_rounds(self) -> int:
        return self.format.knockout_rounds(len(self.entries))

    @property
    def windows_needed(self) -> int:
        if self.is_all_in_a_day:
            return 0
        return self.table_matchdays + (0 if self.league.finals_day else self.knockout_rounds)

    @property
    def sentence(self) -> str:
        return describe_format(self.format, len(self.divisions))

    @property
    def alternatives(self) -> list[tuple[Format, str]]:
        others = (replace(self, format=each) for each in self.proposals(len(self.entries)))
        return [
            (other.format, describe_format(other.format, len(other.proposed_divisions())))
            for other in others
            if other.format != self.format
        ]

    @property
    def expected(self) -> str:
        """The proposal for as many teams as are expected, while some have yet to enter."""
        expected = self.league.expected_teams or 0
        proposals = self.proposals(expected) if expected > len(self.entries) else []
        return describe_format(proposals[0]) if proposals else ""

    def proposals(self, teams: int) -> list[Format]:
        league = self.league
        return propose_formats(
            teams, len(self.windows), finals_day=bool(league.finals_day), cycles=league.cycles
        )

    def proposed_divisions(self, *, keep_together: bool = False) -> list[list[Entry]]:
        """Empty if none would fit."""
        if not self.is_round_robin:
            return [self.entries]
        room = len(self.windows) - (0 if self.league.finals_day else self.knockout_rounds)
        lessons = defaultdict(list)
        for entry in self.entries:
            lessons[entry.lesson].append(entry)
        proposal = propose_divisions(
            list(lessons.values()),
            matchdays=MOST_MATCHDAYS_IN_A_DAY if self.is_all_in_a_day else room,
            cycles=self.league.cycles,
            keep_together=keep_together,
        )
        return proposal or []

    def matchdays(self) -> list[PlannedMatchday]:
        """As many as fit."""
        rounds = [2**power for power in range(self.knockout_rounds, 0, -1)]
        teams_left = [0] * self.table_matchdays + rounds
        windows = self.windows[: self.windows_needed]
        if (day := self.league.finals_day) and len(windows) == self.windows_needed:
            windows += [Window(day, day)] * (len(teams_left) - len(windows))
        return [
            PlannedMatchday(number, *each)
            for number, each in enumerate(zip(windows, teams_left, strict=False), start=1)
        ]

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
        return problems + self._format_problems() + self._division_problems()

    def _format_problems(self) -> list[str]:
        teams, chosen, problems = len(self.entries), self.format, []
        if self.windows_needed > len(self.windows):
            text = _("The matchdays do not fit. You need %(needed)s, and your dates hold %(n)s.")
            problems.append(text % {"needed": self.windows_needed, "n": len(self.windows)})
        if chosen.swiss_matchdays > most_matchdays(teams):
            text = _("With %(teams)s entries, a Swiss stage can have at most %(most)s matchdays.")
            problems.append(text % {"teams": teams, "most": most_matchdays(teams)})
        if chosen.going_through > teams:
            text = _("%(places)s cannot go through, because only %(teams)s have entered.")
            problems.append(text % {"places": chosen.going_through, "teams": teams})
        if self.league.finals_day and not (chosen.has_knockout or self.is_all_in_a_day):
            problems.append(_("A finals day needs a knockout. Add one, or take the day out."))
        return problems

    def _division_problems(self) -> list[str]:
        if not self.is_round_robin:
            return []
        problems = [
            _("%(division)s needs at least two teams.") % {"division": division}
            for division, entries in self.divisions.items()
            if len(entries) < 2
        ]
        if unplaced := sum(not entry.division_id for entry in self.entries):
            problems.insert(0, _("Not in a division yet: %(n)s.") % {"n": unplaced})
        return problems


def plan_of(league: League, now: datetime) -> Plan:
    entries = list(league.entries.with_players())
    divisions = {
        division: [entry for entry in entries if entry.division_id == division.pk]
        for division in league.divisions.all()
    }
    plan = Plan(league, entries, divisions, _windows(league, now), Format(Kind.ROUND_ROBIN))
    proposals = plan.proposals(len(entries))
    if len(divisions) > 1:  # Making those was as good as choosing a round robin.
        proposals = [each for each in proposals if each.kind == Kind.ROUND_ROBIN]
        proposals.sort(key=lambda each: each.going_through)
    return replace(plan, format=league.format or next(iter(proposals), plan.format))


def never_meet(entries: Iterable[Entry]) -> bool:
    """Whether some of these teams share no lesson, so that taking turns would take weeks."""
    return len({entry.lesson for entry in entries}) > 1


def _windows(league: League, now: datetime) -> list[Window]:
    """A draft that was left for a while starts from today."""
    if not (league.first_day and league.last_day):
        return []
    timetable = league.timetable
    start = max(league.first_day, timetable.day_of(timetable.closing_from(now)))
    end = min(league.last_day, league.finals_day - DAY) if league.finals_day else league.last_day
    return list(timetable.windows(start, end))
