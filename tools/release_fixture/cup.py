"""A Swiss stage and a finals day, at the moments that show the most."""

from datetime import datetime, timedelta

from accounts.models import User
from games.services import moves
from leagues.matches.finding import live_game
from leagues.models import Fixture, League
from leagues.rules.formats import Format, Kind
from leagues.season import decisions, knockouts, opening
from leagues.setup import drafts, entering, planning
from leagues.tables.results import Results


def cup_awaiting_qualifiers(
    name: str, organiser: User, players: list[User], now: datetime
) -> League:
    league = drafts.create_league(name=name, kind="players", by=organiser, now=now)
    for player in players:
        entering.enter_alone(league=league, player=player)
    start = now.date() + timedelta(weeks=1)
    end = start + timedelta(weeks=3)
    drafts.set_dates(
        league=league, dates=drafts.Dates(start, end, finals_day=end), by=organiser, now=now
    )
    chosen = Format(Kind.SWISS, swiss_matchdays=2, going_through=4, third_place=True)
    planning.choose_format(league=league, chosen=chosen, by=organiser, now=now)
    planning.publish(league=league, by=organiser, now=now)
    for number in (1, 2):
        for fixture in league.fixtures.filter(matchday__number=number):
            _on_paper(fixture, (1, 0), organiser, now)
    return League.objects.get(pk=league.pk)


def start_the_finals(league: League, organiser: User, now: datetime) -> None:
    """One semi-final is over, and a correction to the table has left the draw standing."""
    results = Results(league)
    knockouts.confirm_qualifiers(league=league, teams=results.qualifiers, by=organiser, now=now)
    semi_finals = league.matchdays.get(number=3)
    opening.open_matchday(matchday=semi_finals, by=organiser, now=now)
    for fixture in league.fixtures.filter(matchday__number=2, first=results.qualifiers[0]):
        _on_paper(fixture, (0, 1), organiser, now)
    match = semi_finals.fixtures.earliest("pk").match
    game = match and live_game(match)
    assert game
    moves.resign(game_id=game.pk, player=game.sides[1].players[0], now=now)


def _on_paper(fixture: Fixture, score: tuple[int, int], organiser: User, now: datetime) -> None:
    award = Fixture.Award.PAPER
    decisions.decide(fixture=fixture, award=award, score=score, by=organiser, reason="", now=now)
