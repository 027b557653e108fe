"""Short ways to set up and play leagues through the real services."""

from datetime import UTC, date, datetime, timedelta

from disputes.services import opening as disputes
from disputes.services.texts import Words
from games.models import Game
from games.rules import Options
from leagues.models import League
from leagues.rules.formats import Format, Kind
from leagues.season import decisions, knockouts, worker
from leagues.season.schools import schools_among
from leagues.setup import drafts, entering, planning
from leagues.tables.results import Results
from schools.leagues import guest_schools, teams
from tests.factories import UserFactory
from tests.games_played import guess, worker_has_been_running

FIRST_MONDAY = date(2027, 1, 4)
ROUND_ROBIN = Format(Kind.ROUND_ROBIN)
WRONG_GUESSES = ["1234", "5678", "9012"]


def day(number):
    """Day 0 is the Monday on which the season starts."""
    return FIRST_MONDAY + timedelta(number)


def at(number, hour=12, minute=0):
    return datetime(2027, 1, 4, hour, minute, tzinfo=UTC) + timedelta(number)


BEFORE = at(-3)


def tick(now):
    worker_has_been_running(now)
    worker.run(now)


def club_draft(organiser, size, kind="players", **rules):
    league = drafts.create_league(name="Office Cup", kind=kind, by=organiser, now=BEFORE)
    set_rules(league, organiser, **rules)
    for number in range(size):
        entering.enter_alone(league=league, player=UserFactory(username=f"p{number:02}"))
    return league


def school_draft(school, teacher, size=2, lessons=None, **rules):
    host = schools_among(teacher.organisations.all())[school.organisation_id]
    league = drafts.create_league(
        name="Spring Cup", kind="school", by=teacher, school=host, now=BEFORE
    )
    set_rules(league, teacher, **rules)
    make_teams(league, school, teacher, size, lessons)
    return league


def make_teams(league, school, teacher, size=2, lessons=None):
    classes = [each.pk for each in school.classes.all()]
    teams.make_teams(
        league=league,
        school=school,
        classes=classes,
        size=size,
        lessons=lessons or {},
        by=teacher,
        now=BEFORE,
    )


def bring_in(league, organiser, school, teacher, size=2):
    invitation = guest_schools.invite(league=league, by=organiser, now=BEFORE)
    guest_schools.accept(invitation=invitation, school=school, by=teacher, now=BEFORE)
    make_teams(league, school, teacher, size)


def set_rules(league, organiser, game_count=1, cycles=1, **options):
    options = Options(**{"turn_days": None} | options)
    drafts.set_rules(
        league=league, options=options, game_count=game_count, cycles=cycles, by=organiser
    )


def set_dates(league, organiser, weeks=10, **dates):
    dates = drafts.Dates(FIRST_MONDAY, day(weeks * 7 - 1), **dates)
    drafts.set_dates(league=league, dates=dates, weekdays=range(5), by=organiser, now=BEFORE)


def choose(league, organiser, format):
    planning.choose_format(league=league, chosen=format, by=organiser, now=BEFORE)


def publish(league, organiser, format=ROUND_ROBIN, **dates):
    set_dates(league, organiser, **dates)
    choose(league, organiser, format)
    planning.publish(league=league, by=organiser, now=BEFORE)
    return League.objects.get(pk=league.pk)


def club(organiser, size=4, **rules):
    return publish(club_draft(organiser, size, **rules), organiser)


def staged(organiser, size, format, finals_day=None, **rules):
    """A club whose lots fall in order of name, so that p00 is the top seed."""
    league = club_draft(organiser, size, **rules)
    for lot, entry in enumerate(league.entries.all()):
        league.entries.filter(pk=entry.pk).update(lot=lot)
    return publish(league, organiser, format, finals_day=finals_day)


def swiss(organiser, size=8, matchdays=3, going_through=0, third_place=False, **rules):
    return staged(
        organiser, size, Format(Kind.SWISS, matchdays, going_through, third_place), **rules
    )


def knockout(organiser, size=4, third_place=False, **rules):
    return staged(organiser, size, Format(Kind.KNOCKOUT, third_place=third_place), **rules)


def fixtures_on(league, number):
    return list(league.fixtures.filter(matchday__number=number, is_redrawn=False).named())


def win_on_paper(fixture, winner, organiser, now):
    games = fixture.league.game_count
    score = (games, 0) if winner == fixture.first else (0, games)
    decisions.decide(fixture=fixture, award="paper", score=score, by=organiser, reason="", now=now)


def settle(league, organiser, *numbers, now=BEFORE):
    """In each of these matchdays in turn, the lower lot wins whatever has no result yet."""
    for number in numbers:
        for fixture in fixtures_on(league, number):
            if not fixture.is_settled:
                winner = min(fixture.first, fixture.second, key=lambda entry: entry.lot)
                win_on_paper(fixture, winner, organiser, now)


def confirm(league, organiser, now=BEFORE):
    teams = Results(league).qualifiers
    knockouts.confirm_qualifiers(league=league, teams=teams, by=organiser, now=now)


def game_of(fixture):
    return Game.objects.live().get(match_entry__match__fixture=fixture)


def side_of(game, entry):
    return game.side_of(entry.players[0])


def crack(fixture, entry, turns, now):
    """At own pace: miss until the given turn, then hit."""
    game = game_of(fixture)
    side = side_of(game, entry)
    secret = side.opponent.secret
    for text in [*[each for each in WRONG_GUESSES if each != secret][: turns - 1], secret]:
        guess(game, side.spokesperson, text, now)


def table_of(league):
    """For each team's name: played, points."""
    rows = (row for table in Results(league).tables for row in table.rows)
    return {row.team.name: (row.standing.played, row.standing.points) for row in rows}


def line_of(fixture):
    (line,) = Results(fixture.league).lines(fixture.league.fixtures.filter(pk=fixture.pk))
    return line.status, line.score and (line.score.first_won, line.score.second_won)


def question(game, player, now):
    disputes.question(game_id=game.pk, player=player, number=None, words=Words(), now=now)
    return game.cases.open().get()


def report(game, player, now):
    return disputes.report(game_id=game.pk, player=player, words=Words("outside_help"), now=now)
