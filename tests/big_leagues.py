"""Leagues of many schools, built and played quickly, for the pages that have to hold them."""

from itertools import count
from random import Random

from accounts.models import User
from leagues.models import Fixture
from leagues.season import decisions, draws
from leagues.season.transactions import locked
from leagues.setup import drafts, entering
from tests import seasons
from tests.factories import UserFactory
from tests.schools.factories import make_school

_numbers = count()


def region(organiser, names, schools, format, *, title="County Cup", game_count=3, **dates):
    """The teams are dealt to the schools in turn, and their lots fall in order."""
    league = drafts.create_league(name=title, kind="school", by=organiser, now=seasons.BEFORE)
    seasons.set_rules(league, organiser, game_count=game_count)
    for index, name in enumerate(schools):
        school = make_school(UserFactory(), name)
        league.schools.add(school.organisation)
        own = names[index :: len(schools)]
        players = User.objects.bulk_create(
            User(username=f"child-{next(_numbers)}") for _ in range(2 * len(own))
        )
        lineups = [entering.Lineup(team, players[n :: len(own)]) for n, team in enumerate(own)]
        entering.add_teams(league, lineups, seasons.BEFORE, school=school.organisation_id)
    entries = list(league.entries.named())
    for entry in entries:
        entry.lot = names.index(entry.team.name)
    league.entries.bulk_update(entries, ["lot"])
    return seasons.publish(league, organiser, format, **dates)


def play(league, *numbers, seed=0):
    """Give every fixture of these matchdays a paper result, and draw what follows."""
    random = Random(seed)
    for number in numbers:
        fixtures = [each for each in seasons.fixtures_on(league, number) if not each.is_settled]
        for each in fixtures:
            scores = [(2, 1), (1, 2), (3, 0), (0, 2), *([] if each.is_knockout else [(1, 1)])]
            each.paper_first, each.paper_second = random.choice(scores)
            each.decision, each.state = Fixture.Award.PAPER, Fixture.State.SETTLED
            each.settled_at = each.opens_at
        fields = ["paper_first", "paper_second", "decision", "state", "settled_at"]
        Fixture.objects.bulk_update(fixtures, fields)
        with locked(league.pk) as held:
            draws.reconcile(held, seasons.BEFORE, after=number)


def give_score(fixture, score, organiser, now=seasons.BEFORE):
    decisions.decide(fixture=fixture, award="paper", score=score, by=organiser, reason="", now=now)
