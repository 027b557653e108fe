"""Keeping a fixture in step with its match. This runs under the match's lock, not the league's."""

from datetime import datetime

from django.utils.translation import gettext as _

from core.live.changes import announce
from disputes.models import Case
from games.models import Game, Side
from games.rules import Ending, Fate, Seat
from games.services import site_time, stoppages
from leagues.matches.ending import close_match
from leagues.matches.finding import live_games
from leagues.matches.scoring import as_played, entries_of
from leagues.models import Act, Fixture, League, Match
from leagues.pages import refresh_homes_about
from leagues.results import LEAGUE
from leagues.rules.closing import absentees
from leagues.rules.formats import Kind
from leagues.rules.knockout import codes_left
from leagues.rules.match_score import counting_games
from leagues.season.closing_dates import set_closing_date
from leagues.season.log_writing import record
from leagues.season.transactions import CLOSED, RUNNING
from leagues.topics import table_of

# Why a game stands still.
PAUSED = "league_paused"
POSTPONED = "fixture_postponed"

FORFEITS: dict[frozenset[Seat], str] = {
    frozenset(): "",
    frozenset([Seat.FIRST]): Fixture.Award.SECOND,
    frozenset([Seat.SECOND]): Fixture.Award.FIRST,
    frozenset(Seat): Fixture.Award.DOUBLE_FORFEIT,
}


def follow_match(match: Match, now: datetime, in_private: bool = False) -> None:
    if match.origin != LEAGUE:
        return
    fixture = Fixture.objects.select_related("league", "matchday").get(match=match)
    if not in_private:
        announce(table_of(fixture.league_id))
        refresh_homes_about(fixture)
    if fixture.decision:
        if match.is_provisional:  # A ruling has begun a game that could not count.
            Fixture.objects.filter(pk=fixture.pk).update(interrupted=True)
            close_match(match_id=match.pk, now=now)
        return
    if fixture.is_settled or not match.is_provisional:
        ask_for_a_draw(fixture)
    if match.is_provisional:
        fixture.forfeit, fixture.settled_at = "", None
        if fixture.is_settled:
            fixture.state = Fixture.State.OPEN
            give_time_to_replay(fixture, now)
        for game in live_games(match):
            _hold_if_due(game, fixture, now)
        _reopen_if_closed(fixture.league, now)
    else:
        fixture.state, fixture.settled_at = Fixture.State.SETTLED, fixture.settled_at or now
        fixture.forfeit = _forfeit(match)
        if fixture.is_knockout and match.winner is None and not fixture.forfeit:
            fixture.first_codes_left, fixture.second_codes_left = _count_back(match)
    fixture.save(
        update_fields=["state", "settled_at", "forfeit", "first_codes_left", "second_codes_left"]
    )


def follow_case(case: Case) -> None:
    """Pages mark a fixture that is in dispute, and on a finals day someone must come and rule."""
    if case.organisation_id:
        leagues = League.objects.filter(organisation=case.organisation_id)
        announce(*map(table_of, leagues.values_list("pk", flat=True)))


def give_time_to_replay(fixture: Fixture, now: datetime) -> None:
    timetable = fixture.league.timetable
    if fixture.closes_at:
        closes_at = timetable.closing_after_replay(fixture.closes_at, site_time.believed(now))
        set_closing_date(fixture, closes_at, timetable, now)


def lock_league_of(game: Game) -> None:
    """Before a ruling takes the game's lock, because it may reopen the season."""
    League.objects.filter(organisation=game.organisation_id).hold()


def parties_that_acted(match_id: str) -> set[Seat]:
    sides = Side.objects.filter(game__match_entry__match=match_id).exclude(last_acted_at=None)
    return {
        Seat(seat).other if swapped else Seat(seat)
        for seat, swapped in sides.values_list("seat", "game__match_entry__swapped")
    }


def ask_for_a_draw(fixture: Fixture) -> None:
    league, number = fixture.league, fixture.matchday.number
    if league.matchdays.filter(number__gt=number).exclude(stage__kind=Kind.ROUND_ROBIN).exists():
        league.draw_checks.create(after_matchday=number)


def _count_back(match: Match) -> tuple[int, int]:
    entries = [each for each in entries_of(match) if each.number <= match.length]
    games = [as_played(entry) for entry in entries]
    counting = [
        game for game in counting_games(games) if game.fate_of(Seat.FIRST) != Fate.NO_RESULT
    ]
    counted = [
        entry
        for entry, game in zip(entries, games, strict=True)
        if any(game is each for each in counting)
    ]
    first, second = (
        sum(codes_left(entry.game.position(), entry.seat_of(party)) for entry in counted)
        for party in Seat
    )
    return first, second


def _hold_if_due(game: Game, fixture: Fixture, now: datetime) -> None:
    """A ruling can begin a game while the league is paused or the fixture postponed."""
    if fixture.league.paused_at:
        stoppages.stop(game, PAUSED, now)
    if fixture.state == Fixture.State.SCHEDULED:
        stoppages.stop(game, POSTPONED, now)


def _reopen_if_closed(league: League, now: datetime) -> None:
    """A ruling can give back forfeited games, and a closed season would never close those."""
    if league.state != CLOSED:
        return
    if League.objects.filter(pk=league.pk, state=CLOSED).update(state=RUNNING):
        record(league, Act.REOPEN, None, now, detail=_("A ruling left a game to play"))


def _forfeit(match: Match) -> str:
    winner = None if match.winner is None else Seat(match.winner)
    absent = absentees(parties_that_acted(match.pk), winner=winner)
    rulings = match.entries.filter(game__result__ending__in=[Ending.AWARDED, Ending.VOID])
    return "" if absent and rulings.exists() else FORFEITS[frozenset(absent)]
