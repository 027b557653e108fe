"""Twelve schools and 91 teams: six Swiss matchdays, then a finals afternoon for sixteen."""

from collections import Counter, defaultdict
from random import Random

from games.services import moves
from leagues.season import decisions, end_of_season
from leagues.season.opening import open_matchday
from leagues.setup import planning
from leagues.setup.plan import plan_of
from leagues.tables.podium import podium_of
from leagues.tables.results import Results
from tests import seasons
from tests.factories import UserFactory
from tests.games_played import guess
from tests.schools.factories import make_class, make_school
from tests.seasons import BEFORE, at, day, fixtures_on, tick

FINALS_DAY = 47  # A Saturday.
PLAYED_EACH_WEEK = 2


def regional_draft(organiser):
    league = None
    for number, teams in enumerate([8] * 7 + [7] * 5):
        teacher = UserFactory() if league else organiser
        school = make_school(teacher, f"School {number + 1}")
        make_class(school, "Year 5", [f"Child {n}" for n in range(2 * teams)])
        if league:
            seasons.bring_in(league, organiser, school, teacher)
        else:
            league = seasons.school_draft(school, teacher)
    for lot, entry in zip(Random(1).sample(range(91), 91), league.entries.all(), strict=True):
        league.entries.filter(pk=entry.pk).update(lot=lot)
    seasons.set_dates(league, organiser, weeks=6, finals_day=day(FINALS_DAY))
    return type(league).objects.get(pk=league.pk)


def play_swiss_matchday(league, number, ann, random):
    """Gives each fixture's teams and points, as the test meant them to be."""
    monday, notes = 7 * (number - 1), []
    fixtures = fixtures_on(league, number)
    for fixture in fixtures[PLAYED_EACH_WEEK:]:
        award, score, points = random.choice(
            [
                *[("paper", (1, 0), (2, 0)), ("paper", (0, 1), (0, 2))] * 3,
                ("paper", (0, 0), (1, 1)),
                ("walkover_second", (0, 0), (0, 2)),
                ("double_forfeit", (0, 0), (0, 0)),
            ]
        )
        decisions.decide(
            fixture=fixture, award=award, score=score, by=ann, reason="", now=at(monday, 7)
        )
        notes.append((fixture.first, fixture.second, *points))
    tick(at(monday, 8))
    played, half_played = fixtures[:PLAYED_EACH_WEEK]
    seasons.crack(played, played.first, 3, at(monday))
    seasons.crack(played, played.second, 2, at(monday + 1))
    seasons.crack(half_played, half_played.first, 2, at(monday))
    tick(at(monday + 4, 17))
    return [
        *notes,
        (played.first, played.second, 0, 2),
        (half_played.first, half_played.second, 2, 0),
    ]


def table_by_hand(teams, matchdays):
    points, wins, rivals = Counter(), Counter(), defaultdict(list)
    for notes in matchdays:
        (bye,) = set(teams) - {team for note in notes for team in note[:2]}
        for first, second, *scored in [*notes, (bye, None, 2, 0)]:
            assert second not in rivals[first]
            for team, rival, gained in zip((first, second), (second, first), scored, strict=True):
                points[team] += gained
                wins[team] += gained == 2
                rivals[team].append(rival)
    return sorted(
        teams, key=lambda t: (-points[t], -sum(points[r] for r in rivals[t]), -wins[t], t.lot)
    )


def win_in_the_hall(fixture, winner, now):
    game = seasons.game_of(fixture)
    winning = seasons.side_of(game, winner)
    for side in game.sides:
        moves.lock_secret(game_id=game.pk, player=side.spokesperson, text="4271", now=now)
    for side in game.sides:
        guess(game, side.spokesperson, "4271" if side == winning else "1234", now)


def test_a_regional_championship_ends_in_the_champion_that_its_results_give(ann):
    league, random = regional_draft(ann), Random(3)
    assert (
        plan_of(league, BEFORE).sentence == "Six Swiss matchdays, then the top 16 play a knockout"
    )
    planning.publish(league=league, by=ann, now=BEFORE)
    league.refresh_from_db()

    matchdays = [play_swiss_matchday(league, number, ann, random) for number in range(1, 7)]

    assert not [note for note in matchdays[0] if note[0].school_id == note[1].school_id]
    table = table_by_hand(list(league.entries.all()), matchdays)
    seasons.confirm(league, ann, at(FINALS_DAY - 1))
    left = [table[seed - 1] for seed in (1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11)]
    for number in range(7, 11):
        now = at(FINALS_DAY, 14, 5 * number)
        open_matchday(matchday=league.matchdays.get(number=number), by=ann, now=now)
        ties, left = list(zip(left[::2], left[1::2], strict=True)), []
        assert len(fixtures_on(league, number)) == len(ties)
        for tie in ties:
            left.append(random.choice(tie))
            fixture = league.fixtures.of(tie[0]).of(tie[1]).get(matchday__number=number)
            win_in_the_hall(fixture, left[-1], now)
        tick(now)
    end_of_season.close_season(league=league, by=ann, now=at(FINALS_DAY, 17))

    podium = podium_of(Results(league))
    assert [team.id for team in podium.champions] == [left[0].pk]
    assert {team.id for team in podium.champions + podium.runners_up} == {each.pk for each in tie}
