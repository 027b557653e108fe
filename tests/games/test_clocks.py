from datetime import date, timedelta

import pytest

from core.errors import Refused, Stale
from games.models import Calendar, Game, Venue
from games.pictures import picture_of
from games.rules import Ending, Verdict
from games.services import calendars, deadlines, moves, stoppages
from tests.games_played import MONDAY, fresh, guess, new_game, play, sweep, worker_has_been_running

DAY = timedelta(days=1)
MINUTE = timedelta(minutes=1)
THURSDAY = MONDAY + 3 * DAY


@pytest.fixture
def game(ann, ben):
    """Ben must move before noon on Thursday."""
    return play(new_game(ann, ben), "1234")


def bens_deadline(game):
    return fresh(game).sides[1].deadline


def go_away(player, first, last, now=MONDAY):
    calendars.go_away(player=player, first_day=first, last_day=last, now=now)


def test_only_the_side_that_owes_has_a_clock(game):
    assert [side.deadline for side in game.sides] == [None, THURSDAY]


def test_the_sweep_ends_an_overdue_game_and_no_other(game, ann, ben):
    no_clock = new_game(ann, ben, turn_days=None)
    sweep(THURSDAY - MINUTE)
    assert not fresh(game).is_over

    sweep(THURSDAY + MINUTE)

    assert fresh(game).result.outcome == (Verdict.FIRST_WINS, Ending.TIME)
    assert not fresh(no_clock).is_over


def test_running_out_before_the_first_guess_aborts(ann, ben):
    game = new_game(ann, ben)
    sweep(THURSDAY + MINUTE)

    assert fresh(game).result.outcome == (Verdict.NO_RESULT, Ending.TIME)


def test_both_lose_when_both_run_out_owing_a_secret(ann, ben):
    game = new_game(ann, ben, secrets=("", ""), setting={"abortable": False})
    sweep(THURSDAY + MINUTE)

    assert fresh(game).result.outcome == (Verdict.BOTH_LOSE, Ending.TIME)


def test_a_move_sent_just_in_time_stands_even_if_the_sweep_gets_there_first(game, ben):
    sweep(THURSDAY + timedelta(seconds=1))

    assert len(guess(game, ben, "5678", THURSDAY - timedelta(seconds=1)).turns) == 2


def test_a_move_at_the_deadline_is_late_and_the_time_out_is_kept(game, ben):
    worker_has_been_running(THURSDAY)

    with pytest.raises(Stale, match="Time ran out"):
        guess(game, ben, "5678", THURSDAY)
    assert (fresh(game).result.ending, len(fresh(game).turns)) == ("time", 1)


def test_downtime_is_added_once_before_any_deadline_is_enforced(game):
    sweep(THURSDAY - 60 * MINUTE)

    deadlines.sweep(THURSDAY + 60 * MINUTE)
    deadlines.sweep(THURSDAY + 61 * MINUTE)

    assert bens_deadline(game) == THURSDAY + 120 * MINUTE


def test_a_gap_of_thirty_minutes_is_not_downtime(game):
    sweep(MONDAY)
    deadlines.sweep(MONDAY + 30 * MINUTE)

    assert bens_deadline(game) == THURSDAY


def test_a_late_move_is_taken_while_no_worker_is_running(game, ben):
    sweep(MONDAY)

    assert len(guess(game, ben, "5678", THURSDAY + DAY).turns) == 2


def test_an_extra_day_is_given_once_for_a_double_click(game, ann):
    gift = {"game_id": game.pk, "player": ann, "deadline": int(THURSDAY.timestamp()), "now": MONDAY}

    moves.give_extra_day(**gift)
    with pytest.raises(Stale):
        moves.give_extra_day(**gift)

    assert bens_deadline(game) == THURSDAY + DAY


def test_overlapping_stoppages_give_back_their_time_once(game):
    stoppages.stop(fresh(game), "dispute", MONDAY + DAY)
    stoppages.stop(fresh(game), "pause", MONDAY + 2 * DAY)
    stoppages.resume(fresh(game), "dispute", MONDAY + 5 * DAY)
    assert bens_deadline(game) is None

    stoppages.resume(fresh(game), "pause", MONDAY + 6 * DAY)

    assert bens_deadline(game) == THURSDAY + 5 * DAY


def test_away_days_move_my_deadline_and_show_my_opponent_when_i_am_back(game, ann, ben):
    go_away(ben, date(2027, 1, 5), date(2027, 1, 6))

    theirs = picture_of(fresh(game).sides[0], ann, MONDAY + DAY).theirs
    assert (theirs.deadline, theirs.back_on) == (THURSDAY + 2 * DAY, date(2027, 1, 7))


def test_a_new_time_zone_takes_nothing_from_time_that_is_given_back(game, ben):
    go_away(ben, date(2027, 1, 4), date(2027, 1, 4))
    promised = bens_deadline(game)
    ben.time_zone = "Asia/Tokyo"
    ben.save()

    sweep(MONDAY + DAY)
    deadlines.sweep(MONDAY + DAY + 60 * MINUTE)

    assert bens_deadline(game) == promised + 60 * MINUTE


def test_a_player_has_twenty_one_away_days_in_each_year(ben):
    go_away(ben, date(2027, 12, 11), date(2028, 1, 2))

    with pytest.raises(Refused, match="22 away days in 2027"):
        go_away(ben, date(2027, 6, 1), date(2027, 6, 1))
    assert ben.away_days.count() == 23


def test_going_away_does_not_undo_a_passed_deadline(game, ben):
    with pytest.raises(Refused, match="has passed"):
        go_away(ben, date(2027, 1, 6), date(2027, 1, 7), THURSDAY + MINUTE)
    go_away(ben, date(2027, 1, 7), date(2027, 1, 7), THURSDAY + MINUTE)

    assert fresh(game).result.ending == "time"


def test_only_away_days_still_to_come_can_be_taken_back(game, ben):
    go_away(ben, date(2027, 1, 4), date(2027, 1, 6))

    calendars.cancel_away_days(
        player=ben, first_day=date(2027, 1, 4), last_day=date(2027, 1, 6), now=MONDAY + DAY
    )

    assert [away.day.day for away in ben.away_days.all()] == [4, 5]
    assert bens_deadline(game) == THURSDAY + 1.5 * DAY


def test_the_away_page_explains_a_refusal_and_lists_a_trip(client, ben, time_machine):
    time_machine.move_to(MONDAY)
    client.force_login(ben)

    refused = client.post("/away/", {"first_day": "2027-02-03", "last_day": "2027-02-01"})
    saved = client.post(
        "/away/", {"first_day": "2027-02-01", "last_day": "2027-02-03"}, follow=True
    )

    assert "The last day is before the first day." in refused.text
    assert "Mon 1 Feb 2027 – Wed 3 Feb 2027" in saved.text
    assert "Days left in 2027: 18 of 21." in saved.text


def test_a_game_on_a_calendar_follows_it_and_not_away_days(ann, ben):
    calendar = Calendar.objects.create(weekdays=[0, 1, 2, 3, 4])
    game = play(new_game(ann, ben, venue=Venue(calendar=calendar)), "1234")

    go_away(ben, date(2027, 1, 5), date(2027, 1, 20))
    calendars.edit_calendar(
        calendar=calendar, close={date(2027, 1, 5): "Snow", date(2027, 1, 6): "Snow"}, now=MONDAY
    )

    assert bens_deadline(game) == MONDAY + 7 * DAY


def test_reopening_past_days_never_times_anyone_out(ann, ben):
    calendar = Calendar.objects.create(weekdays=[0])
    game = play(new_game(ann, ben, venue=Venue(calendar=calendar)), "1234")

    calendars.edit_calendar(calendar=calendar, weekdays=range(7), now=MONDAY + 10 * DAY)

    assert bens_deadline(game) == MONDAY + 11 * DAY


def test_the_page_shows_the_deadline_in_the_readers_zone(client, game, ben, time_machine):
    time_machine.move_to(MONDAY)
    ben.time_zone = "America/New_York"
    ben.save()
    client.force_login(ben)

    assert (
        "Thu 7 Jan, 07:00 (America/New York)"
        in client.get(Game.objects.get().get_absolute_url()).text
    )


def test_marking_a_day_and_taking_it_back_gains_no_time(game, ben):
    wednesday_night = THURSDAY - timedelta(hours=13)
    thursday = {"first_day": THURSDAY.date(), "last_day": THURSDAY.date()}

    calendars.go_away(player=ben, now=wednesday_night, **thursday)
    calendars.cancel_away_days(player=ben, now=wednesday_night, **thursday)

    assert bens_deadline(game) == THURSDAY
