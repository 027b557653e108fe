"""A deadline that moves is told afresh, and time that stands still is given back once."""

from datetime import date, timedelta

import pytest

from accounts import addresses
from games.models import Calendar, Venue
from games.services import calendars, moves, stoppages
from ops import worker
from tests.factories import UserFactory
from tests.games_played import MONDAY, fresh, new_game, play
from tests.smtp import deliver
from tests.what_is_said import PLAY_BY, Reader, mail_to, work

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
THURSDAY = MONDAY + 3 * DAY


@pytest.fixture
def game(ann, ben):
    """Ben must move before noon on Thursday."""
    return play(new_game(ann, ben), "1234")


def bens_deadline(game):
    return fresh(game).sides[1].deadline


def an_extra_day(game, now):
    giver = game.sides[0].spokesperson
    moves.give_extra_day(game_id=game.pk, player=giver, deadline=int(THURSDAY.timestamp()), now=now)


def a_day_away(game, now):
    day = date(2027, 1, 7)
    calendars.go_away(player=game.sides[1].spokesperson, first_day=day, last_day=day, now=now)


@pytest.mark.parametrize("move_it", [an_extra_day, a_day_away])
def test_a_deadline_moved_after_the_reminder_gets_a_notice_and_another(
    game, ben, mailoutbox, move_it
):
    work(MONDAY + HOUR)
    work(THURSDAY - 17 * HOUR)
    move_it(game, THURSDAY - 16 * HOUR)
    work(THURSDAY - 15 * HOUR)
    work(THURSDAY + 21 * HOUR)

    said = [(mail[:9], PLAY_BY.search(mail)[1][:3]) for mail in mail_to(mailoutbox, ben)]
    assert said == [
        ("Your turn", "Thu"),
        ("Time is r", "Thu"),
        ("Your dead", "Fri"),
        ("Time is r", "Fri"),
    ]


def test_a_deadline_moved_before_the_turn_mail_has_gone_makes_one_mail(game, ben, mailoutbox):
    an_extra_day(game, MONDAY)
    work(MONDAY + HOUR)

    (mail,) = mail_to(mailoutbox, ben)
    assert ("changed" in mail, "Play by Fri 8 Jan" in mail) == (False, True)


def test_confirming_an_address_in_mid_turn_brings_that_turns_mail(ann, mailoutbox, time_machine):
    time_machine.move_to(MONDAY + HOUR)
    friend = UserFactory(email_verified=False)
    play(new_game(ann, friend), "1234")
    work(MONDAY + HOUR)

    addresses.mark_verified(friend)
    addresses.mark_verified(friend)
    work(MONDAY + 2 * HOUR)

    (mail,) = mail_to(mailoutbox, friend)
    assert "Play by Thu 7 Jan, 12:00" in mail


def test_an_outage_while_mail_was_failing_is_given_back_once(game, smtp):
    smtp.stop()
    work(MONDAY + HOUR)
    smtp.start()

    worker.run_once(MONDAY + HOUR + 5 * DAY)

    assert bens_deadline(game) == THURSDAY + 5 * DAY


def test_mail_that_is_held_up_stops_the_clock_and_gives_the_new_deadline(game, ben, smtp):
    smtp.stop()
    deliver(MONDAY + HOUR)
    smtp.start()
    deliver(MONDAY + HOUR + DAY)

    assert bens_deadline(game) == THURSDAY + DAY
    assert len(smtp.to(ben.email)) == 1


def test_an_outage_over_days_off_is_given_back_once(ann, ben):
    calendar = Calendar.objects.create(weekdays=[0, 1, 2, 3, 4])
    friday = MONDAY + 4 * DAY
    game = play(new_game(ann, ben, now=friday, venue=Venue(calendar=calendar)), "1234", now=friday)
    work(friday + 12 * HOUR)

    worker.run_once(friday + 60 * HOUR)

    assert bens_deadline(game) == friday + 5 * DAY


def test_an_outage_and_a_dispute_that_overlap_are_given_back_once(game):
    work(MONDAY)
    stoppages.stop(fresh(game), "dispute", MONDAY + DAY)
    stoppages.resume(fresh(game), "dispute", MONDAY + 2 * DAY)

    worker.run_once(MONDAY + 4 * DAY)

    assert bens_deadline(game) == THURSDAY + 4 * DAY


def test_a_time_out_before_the_first_guess_names_the_clock(ann, ben, mailoutbox):
    game = new_game(ann, ben)
    work(THURSDAY + HOUR)

    said = "Time ran out before the first guess"
    assert said in Reader(ben).page(game)
    assert said in mail_to(mailoutbox, ben)[-1]
