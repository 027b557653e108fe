"""Classes that never share a lesson, in teams of four, and a visiting school.

The test writes down each result as it brings it about, and works the tables out from those notes.
"""

from collections import Counter
from datetime import datetime, time
from random import Random
from zoneinfo import ZoneInfo

from disputes.rules import Decision
from disputes.services import refereeing
from games.models import Game
from games.services import moves
from leagues.season import end_of_season, entries, lineups
from leagues.setup import planning
from leagues.tables.results import Results
from schools.settings.services import close_days
from tests import seasons
from tests.games_played import FIRST_SECRET, SECOND_SECRET, count, guess, play
from tests.schools.factories import make_class, make_school
from tests.seasons import BEFORE, crack, day, game_of, tick
from tests.thorough import THOROUGH

CLASSES = [32, 32, 32, 28, 28, 28] if THOROUGH else [20, 16]
DIVISIONS = [8, 9, 10, 9, 9, 2] if THOROUGH else [3, 3, 3, 2]
HALF_TERM, LAST_WEEK = (5, 10) if THOROUGH else (2, 4)
WEEKS = [week for week in range(LAST_WEEK + 1) if week != HALF_TERM]
WIN, DRAW, LOSS = (2, 1), (1, 0), (0, 0)  # Table points, games won.


def local(week, weekday, hour):
    return datetime.combine(day(week * 7 + weekday), time(hour), ZoneInfo("Europe/London"))


def set_up(ann, ben):
    oak, elm = make_school(ann), make_school(ben, "Elm Juniors")
    for number, size in enumerate(CLASSES):
        make_class(oak, f"Class {number}", [f"Child {n}" for n in range(size)])
    make_class(elm, "Visitors", [f"Guest {n}" for n in range(12)])
    monday, friday = day(7 * HALF_TERM), day(7 * HALF_TERM + 4)
    close_days(school=oak, first_day=monday, last_day=friday, reason="Half-term", now=BEFORE)
    league = seasons.school_draft(oak, ann, size=4, by_hand=True)
    assert [len(entry.players) for entry in league.entries.with_players()] == [4] * (
        sum(CLASSES) // 4
    )
    seasons.bring_in(league, ann, elm, ben, size=4)
    seasons.set_dates(league, ann, weeks=LAST_WEEK + 1)
    seasons.choose(league, ann, seasons.ROUND_ROBIN)
    assert [division.own_pace for division in league.divisions.all()] == [True] * (
        len(DIVISIONS) - 1
    )

    # Two teams of one class get a division of their own, where they take turns and count by hand.
    numbers = {entry.pk: entry.division.number for entry in league.entries.all()}
    numbers |= dict.fromkeys(list(numbers)[:2], len(DIVISIONS))
    planning.arrange(league=league, numbers=numbers, own_pace={}, by=ann)
    planning.publish(league=league, by=ann, now=BEFORE)
    return league


def play_with_a_miscount(fixture, ann, now):
    game = game_of(fixture)
    first, second = (side.spokesperson for side in game.sides)
    for player, text in ((first, FIRST_SECRET), (second, SECOND_SECRET)):
        moves.lock_secret(game_id=game.pk, player=player, text=text, now=now)
    guess(game, first, "1234", now)
    count(game, second, 0, 0, now)
    case = seasons.question(game, first, now)
    refereeing.rule(case_id=case.pk, referee=ann, decision=Decision.STANDARD, now=now)
    play(game, FIRST_SECRET, now=now)
    return LOSS, WIN


def play_in_two_lessons(fixture, week, random):
    """No turns means that the team was absent."""
    turns = [random.choice([0, 1, 1, 1, 2]) for _ in range(2)]
    for weekday, entry, taken in zip((1, 3), (fixture.first, fixture.second), turns, strict=True):
        if taken:
            crack(fixture, entry, taken, local(week, weekday, 10))
    first, second = (taken or 99 for taken in turns)
    if first == second:
        return (LOSS, LOSS) if first == 99 else (DRAW, DRAW)
    return (WIN, LOSS) if first < second else (LOSS, WIN)


def expected_table(teams, notes):
    """For each team: place, played, points, games won."""
    mine = {
        team: {b: got for (a, b), got in notes.items() if a == team and b in teams}
        for team in teams
    }
    totals = {team: tuple(map(sum, zip(*mine[team].values(), strict=True))) for team in teams}
    ranks = {
        team: (
            *totals[team],
            sum(got[0] for b, got in mine[team].items() if totals[b] == totals[team]),
        )
        for team in teams
    }
    return {
        team: (
            1 + sum(rank > ranks[team] for rank in ranks.values()),
            len(mine[team]),
            *totals[team],
        )
        for team in teams
    }


def test_a_whole_term_ends_in_the_table_that_its_results_give(ann, ben):
    league, random, notes = set_up(ann, ben), Random(7), {}
    dropout, short_handed, lender = (
        league.entries.all()[10:13] if THOROUGH else league.entries.all()[5:8]
    )

    for week in range(LAST_WEEK + 1):
        tick(local(week, 0, 8))
        playing = list(league.fixtures.open().named())
        assert bool(playing) == (week in WEEKS[:-1])
        if week == 1:
            lineups.substitute(
                entry=short_handed,
                leaving=short_handed.players[0],
                joining=lender.players[0],
                by=ann,
                reason="Absent",
                now=local(week, 0, 9),
            )
        for fixture in playing:
            if fixture.first.division.own_pace:
                first, second = play_in_two_lessons(fixture, week, random)
            else:
                first, second = play_with_a_miscount(fixture, ann, local(week, 1, 10))
            notes[fixture.first_id, fixture.second_id] = first
            notes[fixture.second_id, fixture.first_id] = second
        tick(local(week, 4, 17))
        if week == 0:
            entries.withdraw(entry=dropout, by=ann, reason="Left the club", now=local(week, 4, 18))
    end_of_season.close_season(league=league, by=ann, now=local(LAST_WEEK, 4, 18))

    tables = Results(league).tables
    assert [len(table.rows) for table in tables] == DIVISIONS
    for table in tables:
        teams = set(table.division.entries.exclude(pk=dropout.pk).values_list("pk", flat=True))
        rows = [row.standing for row in table.rows]
        found = {row.team: (row.place, row.played, row.points, row.games_for) for row in rows}
        assert found == expected_table(teams, notes)
        assert {row.played for row in rows} == {len(teams) - 1}
        assert not table.is_provisional
    statuses = Counter(line.status for line in Results(league).lines(league.fixtures.all()))
    assert set(statuses) == {"Played", "Walkover", "Double forfeit", "Not counted"}
    assert not Game.objects.live().exists()
