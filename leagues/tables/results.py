"""A league's fixtures and tables, read in a fixed number of queries. Only teams are named."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import F
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from disputes.models import Case
from leagues.models import Division, Entry, Fixture, League, Matchday, Seed, Stage
from leagues.models.fixtures import FixtureQuerySet
from leagues.results import Award
from leagues.rules.formats import Kind
from leagues.rules.qualifying import order_of_merit
from leagues.rules.standings import NOBODY, Score, Standing, Tie, standings
from leagues.season.schools import schools_in
from leagues.tables.bracket import Bracket, BracketReader
from leagues.tables.stored import Contestant, ListedFixture, Stored

PODIUM = 3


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
    goes_through: bool  # To the knockout: as drawn, or until then as things stand.
    byes: list[int]  # The Swiss matchdays on which it has scored one.


@dataclass(frozen=True)
class DivisionTable:
    division: Division
    rows: list[TeamStanding]
    scores: list[Score]
    is_provisional: bool
    is_swiss: bool


class Results:
    def __init__(self, league: League, *, name_schools: bool = True) -> None:
        self.league, self.name_schools = league, name_schools

    @cached_property
    def entries(self) -> dict[int, Entry]:
        return {entry.pk: entry for entry in self.league.entries.named()}

    @cached_property
    def teams(self) -> dict[int, Contestant]:
        """In order of name. A school is named only if there is more than one."""
        schools = schools_in(self.league) if self.name_schools else {}
        labels = {pk: school.name for pk, school in schools.items() if len(schools) > 1}
        entries = sorted(self.entries.values(), key=lambda entry: str(entry).casefold())
        return {entry.pk: _contestant(entry, labels) for entry in entries}

    @cached_property
    def divisions(self) -> list[Division]:
        return list(self.league.divisions.all())

    @cached_property
    def matchdays(self) -> list[Matchday]:
        """Those of every stage, drawn or not."""
        return list(self.league.matchdays.select_related("stage"))

    @cached_property
    def stages(self) -> list[Stage]:
        """A draft has none."""
        return list(dict.fromkeys(matchday.stage for matchday in self.matchdays))

    @property
    def table_stage(self) -> Stage | None:
        return next((stage for stage in self.stages if not stage.is_knockout), None)

    @property
    def knockout_stage(self) -> Stage | None:
        return next((stage for stage in self.stages if stage.is_knockout), None)

    @property
    def is_swiss(self) -> bool:
        return any(stage.is_swiss for stage in self.stages)

    def matchdays_of(self, stage: Stage | None) -> list[Matchday]:
        return [matchday for matchday in self.matchdays if matchday.stage == stage]

    @cached_property
    def fixtures(self) -> dict[int, list[Stored]]:
        """Those that count, by matchday's id. A round robin's are left out until they begin."""
        found: dict[int, list[Stored]] = {matchday.pk: [] for matchday in self.matchdays}
        for stored in self._oldest_first:
            found.setdefault(stored.matchday_id, []).append(stored)
        return found

    @property
    def knockout_fixtures(self) -> list[Stored]:
        return [stored for stored in self._oldest_first if stored.slot is not None]

    @property
    def knockout_has_begun(self) -> bool:
        return any(stored.has_begun for stored in self.knockout_fixtures)

    def has_begun(self, matchday: Matchday) -> bool:
        return any(stored.has_begun for stored in self.fixtures[matchday.pk])

    def are_settled(self, matchdays: Iterable[Matchday]) -> bool:
        return all(each.is_drawn and each.pk not in self._unsettled for each in matchdays)

    @property
    def table_is_settled(self) -> bool:
        return bool(self.table_stage) and self.are_settled(self.matchdays_of(self.table_stage))

    @cached_property
    def disputed(self) -> set[str]:
        """The matches that have an open case."""
        cases = Case.objects.open().filter(game__organisation=self.league.organisation_id)
        return set(cases.values_list("game__match_entry__match", flat=True))

    @cached_property
    def tables(self) -> list[DivisionTable]:
        """One for each division. A league that is all knockout has none."""
        provisional = {
            self.teams[stored.first_id].division_id
            for stored in self._oldest_first
            if stored.slot is None
            and (stored.match_id in self.disputed or (stored.match_id and not stored.is_settled))
        }
        return [
            DivisionTable(
                division,
                self._rows(table),
                [score for score in self._scores[division.pk] if score.second != NOBODY],
                division.pk in provisional,
                self.is_swiss,
            )
            for division, table in self._standings.items()
        ]

    @cached_property
    def ranking(self) -> list[Standing]:
        """Every division's teams together, in the order in which they go through."""
        rows = (row for table in self._standings.values() for row in table)
        return order_of_merit(rows, {pk: entry.lot for pk, entry in self.entries.items()})

    @cached_property
    def by_lot(self) -> list[int]:
        """The teams that have a place, withdrawn or not."""
        placed = (entry for entry in self.entries.values() if entry.division_id)
        return [entry.pk for entry in sorted(placed, key=lambda entry: (entry.lot, entry.pk))]

    @cached_property
    def gone(self) -> set[int]:
        """Teams that have withdrawn. One that leaves a knockout under way keeps what it earned."""
        seeded = {seed.entry_id for seed in self.seeds} if self.knockout_has_begun else set()
        return {pk for pk, entry in self.entries.items() if entry.withdrawn_at} - seeded

    @cached_property
    def qualifiers(self) -> list[int]:
        """Who would play in the knockout if it were drawn now, in seed order."""
        if not (stage := self.knockout_stage):
            return []
        in_line = [row.team for row in self.ranking] if self.table_stage else self.by_lot
        able = [pk for pk in in_line if not (pk in self.gone or self.entries[pk].cannot_come)]
        return able[: stage.places or None]

    @cached_property
    def seeds(self) -> list[Seed]:
        return list(self.knockout_stage.seeds.all()) if self.knockout_stage else []

    @cached_property
    def bracket(self) -> Bracket | None:
        if not (stage := self.knockout_stage):
            return None
        rounds = [matchday for matchday in self.matchdays if matchday.teams_left]
        reader = BracketReader(self.teams, self.seeds, self.fixtures, self.league.game_count)
        return reader.read(stage, rounds)

    def scores_of(self, matchdays: list[Matchday]) -> list[Score]:
        """Oldest first. A Swiss bye is a walkover against nobody, once its matchday has begun."""
        ids, games = {matchday.pk for matchday in matchdays}, self.league.game_count
        byes = {each.pk: each.bye_id for each in matchdays if each.bye_id and self.has_begun(each)}
        scores = []
        for stored in self._oldest_first:
            if bye := byes.pop(stored.matchday_id, None):
                scores.append(Score(bye, NOBODY, games, 0))
            if stored.matchday_id in ids and (score := stored.score(games)):
                scores.append(score)
        return scores

    @cached_property
    def knockout_lines(self) -> list[ListedFixture]:
        return self.lines(self.league.fixtures.filter(slot__isnull=False, is_redrawn=False))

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
                is_disputed=stored.match_id in disputed,
                is_off=is_dropped or bool(stored.decision and stored.decision != Award.PAPER),
                is_postponed=postponed and stored.state == Fixture.State.SCHEDULED,
                opens_at=opens_at,
                closes_at=closes_at,
                is_awarded=bool(stored.award),
                so_far=stored.games_played if stored.state == Fixture.State.OPEN else None,
                slot=stored.slot,
            )

    def by_division(self, lines: list[ListedFixture]) -> list[DivisionFixtures]:
        """One matchday's fixtures, with the teams that have a bye. A knockout's make one group."""
        matchday = next(
            (m for m in self.matchdays if lines and m.number == lines[0].matchday), None
        )
        if matchday and not matchday.stage.is_round_robin:
            ties = self.bracket.ties_on(matchday) if self.bracket else []
            byes = [tie.winner for tie in ties if tie.is_bye and tie.winner]
            byes += [self.teams[matchday.bye_id]] if matchday.bye_id else []
            return [DivisionFixtures(self.divisions[0], lines, byes)]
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

    @cached_property
    def _oldest_first(self) -> list[Stored]:
        to_come = {"state": Fixture.State.SCHEDULED, "match": None}
        fixtures = self.league.fixtures.filter(is_redrawn=False).exclude(
            matchday__stage__kind=Kind.ROUND_ROBIN, **to_come
        )
        in_order = fixtures.order_by(F("settled_at").asc(nulls_last=True), "pk")
        return list(map(Stored._make, in_order.values_list(*Stored._fields)))

    @cached_property
    def _unsettled(self) -> set[int]:
        fixtures = self.league.fixtures.unsettled().order_by()
        return set(fixtures.values_list("matchday", flat=True).distinct())

    @cached_property
    def _scores(self) -> dict[int | None, list[Score]]:
        scores = defaultdict(list)
        for score in self.scores_of(self.matchdays_of(self.table_stage)):
            scores[self.teams[score.first].division_id].append(score)
        return scores

    @cached_property
    def _standings(self) -> dict[Division, list[Standing]]:
        if not self.table_stage:
            return {}
        members = defaultdict(list)
        for team in self.teams.values():
            if not team.dropped_out:
                members[team.division_id].append(team.id)
        return {
            each: standings(members[each.pk], self._scores[each.pk], self.gone, swiss=self.is_swiss)
            for each in self.divisions
        }

    def _rows(self, table: list[Standing]) -> list[TeamStanding]:
        through = {seed.entry_id for seed in self.seeds}
        if not through and any(row.played for row in table):
            through = set(self.qualifiers)
        contenders = [row for row in table if row.team not in self.gone and row.played]
        # Where nobody has won a point, everybody would be champions.
        has_podium = any(row.points for row in contenders)
        prizes = {row.team: row.place for row in contenders if has_podium and row.place <= PODIUM}
        byes = [each for each in self.matchdays if each.bye_id and self.has_begun(each)]
        return [
            TeamStanding(
                self.teams[row.team],
                row,
                _tie(row, self.is_swiss) if row.played else "",
                prizes.get(row.team),
                row.team in through,
                [each.number for each in byes if each.bye_id == row.team],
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
        school_id=entry.school_id,
        cannot_come=entry.cannot_come,
    )


def _tie(row: Standing, is_swiss: bool) -> str:
    match row.tie:
        case Tie.OPPONENTS:
            text = _("Placed by its opponents' points: %(opponents)s")
        case Tie.GAMES_WON:
            text = _("Placed by games won: %(games)s, against %(rivals)s")
        case Tie.HEAD_TO_HEAD:
            text = _("Placed by head-to-head points: %(head_to_head)s, against %(rivals)s")
        case Tie.SHARED if is_swiss:
            text = _(
                "Shared place: level on points (%(points)s), opponents' points (%(opponents)s) "
                "and games won (%(games)s)"
            )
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
    if stored.is_redrawn:
        return _("Redrawn")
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
