"""A league's fixtures and tables, read in a fixed number of queries. Only teams are named."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import F
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from disputes.models import Case
from leagues.models import Division, Entry, Fixture, League
from leagues.models.fixtures import FixtureQuerySet
from leagues.results import Award, games_won, score_of
from leagues.rules.standings import Score, Standing, Tie, standings
from leagues.season.schools import schools_in

PODIUM = 3


class Stored(NamedTuple):
    """The columns that a result comes from. Models would take several times as long to load."""

    pk: int
    first_id: int
    second_id: int
    state: str
    decision: str
    forfeit: str
    paper_first: int
    paper_second: int
    match_id: str | None
    match__first_won: int | None
    match__second_won: int | None

    @property
    def award(self) -> str:
        return self.decision or self.forfeit

    def score(self, game_count: int) -> Score | None:
        """None until it is settled, and if it is void."""
        if self.state != Fixture.State.SETTLED:
            return None
        played = self.match__first_won or 0, self.match__second_won or 0
        points = games_won(self.award, played, (self.paper_first, self.paper_second), game_count)
        return score_of(self.first_id, self.second_id, self.award, points)


@dataclass(frozen=True)
class Contestant:
    id: int
    name: str
    school: str
    division_id: int | None
    has_withdrawn: bool
    dropped_out: bool


@dataclass(frozen=True)
class ListedFixture:
    """A fixture in a list."""

    id: int
    matchday: int
    first: Contestant
    second: Contestant
    score: Score | None
    status: str
    is_open: bool
    is_off: bool
    is_postponed: bool
    opens_at: datetime
    closes_at: datetime | None
    is_awarded: bool  # Its result is not the score of games played here.

    @property
    def score_in_words(self) -> str:
        if not self.score:
            return ""
        if self.score.both_lose:
            return _("Both lose")
        return f"{self.score.first_won}\N{EN DASH}{self.score.second_won}"


class DivisionFixtures(NamedTuple):
    division: Division
    lines: list[ListedFixture]
    byes: list[Contestant]


@dataclass(frozen=True)
class TeamStanding:
    team: Contestant
    standing: Standing
    tie: str
    prize: int | None  # Its place, if that earns a certificate.


@dataclass(frozen=True)
class DivisionTable:
    division: Division
    rows: list[TeamStanding]
    scores: list[Score]
    is_provisional: bool


class Results:
    def __init__(self, league: League, *, name_schools: bool = True) -> None:
        self.league, self.name_schools = league, name_schools

    @cached_property
    def teams(self) -> dict[int, Contestant]:
        """In order of name. A school is named only if there is more than one."""
        schools = schools_in(self.league) if self.name_schools else {}
        labels = {pk: school.name for pk, school in schools.items() if len(schools) > 1}
        entries = sorted(self.league.entries.named(), key=lambda entry: str(entry).casefold())
        return {entry.pk: _contestant(entry, labels) for entry in entries}

    @cached_property
    def divisions(self) -> list[Division]:
        return list(self.league.divisions.all())

    @cached_property
    def disputed(self) -> set[str]:
        """The matches that have an open case."""
        cases = Case.objects.open().filter(game__organisation=self.league.organisation_id)
        return set(cases.values_list("game__match_entry__match", flat=True))

    @cached_property
    def tables(self) -> list[DivisionTable]:
        scores, provisional = defaultdict(list), set()
        begun = self.league.fixtures.exclude(state=Fixture.State.SCHEDULED, match=None)
        oldest_first = begun.order_by(F("settled_at").asc(nulls_last=True), "pk")
        teams, disputed = self.teams, self.disputed
        for stored in map(Stored._make, oldest_first.values_list(*Stored._fields)):
            division_id = teams[stored.first_id].division_id
            if score := stored.score(self.league.game_count):
                scores[division_id].append(score)
            if stored.state != Fixture.State.SETTLED or stored.match_id in disputed:
                provisional.add(division_id)
        return [
            DivisionTable(
                each, self._rows(each, scores[each.pk]), scores[each.pk], each.pk in provisional
            )
            for each in self.divisions
        ]

    def lines(self, fixtures: FixtureQuerySet) -> list[ListedFixture]:
        return list(self.each_line(fixtures))

    def each_line(self, fixtures: FixtureQuerySet) -> Iterator[ListedFixture]:
        """One at a time, for a list that may be very long."""
        columns = ("matchday__number", "postponed", "opens_at", "closes_at", *Stored._fields)
        teams, disputed = self.teams, self.disputed
        in_order = fixtures.order_by("matchday__number", "pk").values_list(*columns)
        for matchday, postponed, opens_at, closes_at, *rest in in_order:
            stored = Stored._make(rest)
            first, second = teams[stored.first_id], teams[stored.second_id]
            is_dropped = first.dropped_out or second.dropped_out
            status = _("Not counted") if is_dropped else _status(stored, postponed, disputed)
            yield ListedFixture(
                id=stored.pk,
                matchday=matchday,
                first=first,
                second=second,
                score=None if is_dropped else stored.score(self.league.game_count),
                status=status,
                is_open=stored.state == Fixture.State.OPEN,
                is_off=is_dropped or bool(stored.decision and stored.decision != Award.PAPER),
                is_postponed=postponed and stored.state == Fixture.State.SCHEDULED,
                opens_at=opens_at,
                closes_at=closes_at,
                is_awarded=bool(stored.award),
            )

    def by_division(self, lines: list[ListedFixture]) -> list[DivisionFixtures]:
        """One matchday's fixtures, with the teams that have a bye."""
        busy = {team.id for line in lines for team in (line.first, line.second)}
        free = [team for team in self.teams.values() if not (team.id in busy or team.has_withdrawn)]
        groups = (
            DivisionFixtures(
                division,
                [line for line in lines if line.first.division_id == division.pk],
                [team for team in free if team.division_id == division.pk],
            )
            for division in self.divisions
        )
        return [group for group in groups if group.lines]

    def _rows(self, division: Division, scores: list[Score]) -> list[TeamStanding]:
        members = [
            team.id
            for team in self.teams.values()
            if team.division_id == division.pk and not team.dropped_out
        ]
        withdrawn = {team.id for team in self.teams.values() if team.has_withdrawn}
        table = standings(members, scores, withdrawn)
        contenders = [row for row in table if row.team not in withdrawn and row.played]
        # Where nobody has won a point, everybody would be champions.
        has_podium = any(row.points for row in contenders)
        prizes = {row.team: row.place for row in contenders if has_podium and row.place <= PODIUM}
        return [
            TeamStanding(
                self.teams[row.team], row, _tie(row) if row.played else "", prizes.get(row.team)
            )
            for row in table
        ]


def _contestant(entry: Entry, schools: dict[int, str]) -> Contestant:
    return Contestant(
        id=entry.pk,
        name=str(entry),
        school=schools.get(entry.school_id or 0, ""),
        division_id=entry.division_id,
        has_withdrawn=entry.withdrawn_at is not None,
        dropped_out=entry.dropped_out,
    )


def _tie(row: Standing) -> str:
    match row.tie:
        case Tie.OPPONENTS:
            text = _("Placed by its opponents' points: %(opponents)s")
        case Tie.GAMES_WON:
            text = _("Placed by games won: %(games)s, against %(rivals)s")
        case Tie.HEAD_TO_HEAD:
            text = _("Placed by head-to-head points: %(head_to_head)s, against %(rivals)s")
        case Tie.SHARED:
            text = _(
                "Shared place: level on points (%(points)s), games won (%(games)s) and "
                "head-to-head points (%(head_to_head)s)"
            )
        case None:
            return ""
    rivals = [str(figure) for figure in sorted(set(row.rivals), reverse=True)]
    return text % {
        "points": row.points,
        "games": row.games_for,
        "opponents": row.opponents,
        "head_to_head": row.head_to_head,
        "rivals": get_text_list(rivals, _("and")),
    }


def _status(stored: Stored, postponed: bool, disputed: set[str]) -> str:
    if stored.match_id in disputed:
        return _("In dispute")
    if stored.state == Fixture.State.OPEN:
        return _("Playing")
    if stored.state == Fixture.State.SCHEDULED:
        return _("Moved") if postponed else _("To come")
    names: dict[str, str] = {
        Award.FIRST: _("Walkover"),
        Award.SECOND: _("Walkover"),
        Award.DOUBLE_FORFEIT: _("Double forfeit"),
        Award.VOID: _("Void"),
        Award.PAPER: _("On paper"),
    }
    return names.get(stored.award) or _("Played")
