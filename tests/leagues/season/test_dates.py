import pytest

from core.errors import Refused
from disputes.rules import Decision
from disputes.services import refereeing
from games.services import moves
from leagues.models import Match
from leagues.season import dates, opening, worker
from schools.settings.services import close_days, reopen_days
from tests import seasons
from tests.disputes.helpers import rule_on_a_report
from tests.games_played import SECOND_SECRET, count, guess, worker_has_been_running
from tests.seasons import at, day, game_of, line_of, tick

CLOSED = at(4, 16, 1)


def first_days(league):
    return [(each.first_day - day(0)).days for each in league.matchdays.all()]


def closes_at(fixture):
    fixture.refresh_from_db()
    return fixture.closes_at


def miscount(fixture):
    game = game_of(fixture)
    guess(game, fixture.first.player, "1234", at(0))
    count(game, fixture.second.player, 0, 0, at(0))
    return game


def test_a_matchday_opens_at_its_time_and_not_before(ann):
    seasons.club(ann)
    tick(at(0, 7, 59))
    assert Match.objects.count() == 0
    tick(at(0, 8))
    assert Match.objects.count() == 2


def test_the_job_is_one_query_when_nothing_is_due(opened, django_assert_num_queries):
    opened()
    with django_assert_num_queries(1):
        worker.run(at(0, 9))


def test_a_matchday_can_wait_for_the_organiser_who_cannot_open_it_on_a_closed_day(ann):
    league = seasons.publish(seasons.club_draft(ann, 2), ann, opens_by_itself=False)
    tick(at(1))
    with pytest.raises(Refused, match="closed day"):
        opening.open_matchday(matchday=league.matchdays.get(), by=ann, now=at(5))
    assert Match.objects.count() == 0

    opening.open_matchday(matchday=league.matchdays.get(), by=ann, now=at(8))

    assert league.fixtures.open().get().closes_at == at(14, 16)
    assert league.matchdays.values_list("first_day", "last_day").get() == (day(8), day(14))


def test_a_late_fixture_does_not_block_the_next_matchday(ann, opened):
    fixture = opened()
    dates.extend(fixture=fixture, day=day(9), by=ann, reason="Away", now=at(3))
    tick(CLOSED)
    tick(at(7, 8))

    assert fixture.league.fixtures.open().count() == 3


def test_a_fixture_in_which_nobody_acted_is_a_double_forfeit(opened):
    fixture = opened()
    tick(CLOSED)

    assert line_of(fixture) == ("Double forfeit", (0, 0))
    assert seasons.table_of(fixture.league)[str(fixture.first)] == (1, 0)


def test_the_only_team_to_act_wins_every_game(opened):
    fixture = opened(game_count=3)
    moves.lock_secret(
        game_id=game_of(fixture).pk, player=fixture.second.player, text=None, now=at(3)
    )
    tick(CLOSED)

    assert line_of(fixture) == ("Walkover", (0, 3))


def test_the_team_that_kept_the_game_waiting_loses_and_later_games_score_nothing(begun):
    fixture = begun(game_count=3)
    tick(CLOSED)

    assert line_of(fixture) == ("Played", (0, 1))


def test_a_closing_date_waits_for_a_dispute_and_then_three_open_days(ann, begun):
    fixture = begun(by_hand=True)
    game = miscount(fixture)
    seasons.question(game, fixture.first.player, at(4))
    tick(CLOSED)
    assert line_of(fixture) == ("In dispute", None)

    refereeing.rule(case_id=game.cases.get().pk, referee=ann, decision=Decision.STANDARD, now=at(7))
    tick(at(7, 13))

    assert (line_of(fixture), closes_at(fixture)) == (("Playing", None), at(10, 16))


def test_a_closing_date_does_not_reward_a_miscount(begun):
    fixture = begun(by_hand=True)
    game = miscount(fixture)
    guess(game, fixture.second.player, "5678", at(0))
    count(game, fixture.first.player, 1, 0, at(3))
    guess(game, fixture.first.player, "5678", at(4))
    tick(CLOSED)

    assert game.cases.open().get().kind == "final_check"


def test_a_closing_date_does_not_fall_because_the_site_was_down(opened):
    fixture = opened()
    worker_has_been_running(at(4, 9))
    worker.run(at(7, 9))

    assert (line_of(fixture), closes_at(fixture)) == (("Playing", None), at(7, 16))


def test_extending_after_the_closing_date_starts_the_game_again(ann, begun):
    fixture = begun()
    tick(CLOSED)

    dates.extend(fixture=fixture, day=day(8), by=ann, reason="Trip", now=at(7))

    assert (line_of(fixture), game_of(fixture).is_replay) == (("Playing", None), True)


def test_a_postponed_game_stands_still_and_then_goes_on(ann, begun):
    fixture = begun()
    dates.postpone(fixture=fixture, day=day(14), by=ann, reason="Ill", now=at(1))
    tick(CLOSED)
    assert not game_of(fixture).is_running

    tick(at(14, 8))

    assert (game_of(fixture).is_running, closes_at(fixture)) == (True, at(18, 16))


def test_a_pause_stops_everything_and_gives_the_time_back(ann, begun):
    fixture = begun()
    league = fixture.league
    dates.pause(league=league, by=ann, reason="Inspection", now=at(3, 16))
    tick(at(8))
    with pytest.raises(Refused, match="paused"):
        guess(game_of(fixture), fixture.first.player, SECOND_SECRET, at(8))

    dates.resume(league=league, by=ann, now=at(14, 9))

    assert game_of(fixture).is_running
    assert (closes_at(fixture), first_days(league)) == (at(15, 16), [0, 14, 21])


def test_a_game_that_a_ruling_begins_in_a_pause_stands_still_too(ann, begun):
    fixture = begun(game_count=2)
    dates.pause(league=fixture.league, by=ann, reason="Inspection", now=at(1))

    rule_on_a_report(game_of(fixture), ann, Decision.VOID, at(2))

    assert not game_of(fixture).is_running


def test_closing_the_school_today_moves_the_closing_date(oak, derby):
    close_days(school=oak, first_day=day(4), last_day=day(4), reason="Snow", now=at(4, 7))
    tick(CLOSED)

    assert [each.closes_at for each in derby.fixtures.open()] == [at(7, 16)] * 2


def test_a_new_holiday_pushes_matchdays_back_until_it_is_cancelled(oak, derby):
    close_days(school=oak, first_day=day(7), last_day=day(11), reason="Repairs", now=at(1))
    assert first_days(derby) == [0, 14, 21]
    assert derby.fixtures.scheduled().first().opens_at == at(14, 8)

    reopen_days(school=oak, first_day=day(7), last_day=day(11), now=at(2))

    assert first_days(derby) == [0, 7, 14]
