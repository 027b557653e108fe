"""Nobody loses because the server's clock was wrong."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import Session
from disputes.rules import Decision
from leagues.season import dates
from ops import worker
from tests import seasons
from tests.disputes.helpers import by_hand, question, rule, turns
from tests.factories import UserFactory
from tests.games_played import MONDAY, fresh, guess, new_game, play
from tests.matches_played import lock_secrets
from tests.what_is_said import Reader, mail_to, work

MINUTE, DAY, YEAR = timedelta(minutes=1), timedelta(days=1), timedelta(days=365)
THURSDAY = MONDAY + 3 * DAY


@pytest.fixture
def game(ann, ben):
    game = play(new_game(ann, ben), "1234")
    work(MONDAY)
    return game


@pytest.fixture
def root(db):
    return UserFactory(username="root", is_staff=True, is_superuser=True)


def deadlines(game):
    return [side.deadline for side in fresh(game).sides]


@pytest.mark.parametrize("worker_is_slow_too", [False, True])
def test_a_move_by_a_slow_clock_leaves_the_opponent_their_time(game, ben, worker_is_slow_too):
    if worker_is_slow_too:
        worker.run_once(MONDAY - 4 * DAY)
    guess(game, ben, "5678", MONDAY - 4 * DAY)

    worker.run_once(MONDAY + MINUTE)

    assert deadlines(game) == [THURSDAY, None]


def test_a_round_a_year_ahead_does_nothing_but_ask(game, ann, root, mailoutbox, time_machine):
    time_machine.move_to(MONDAY)
    Reader(ann)
    league = seasons.publish(seasons.club_draft(root, 4), root, opens_by_itself=True)

    worker.run_once(MONDAY + YEAR)

    assert deadlines(game) == [None, THURSDAY]
    assert not league.fixtures.open().exists()
    assert Session.objects.exists()
    (alert,) = mail_to(mailoutbox, root)
    assert "4 January 2028" in alert
    assert "/server-clock/" in alert


def test_outages_are_still_given_back_after_a_round_a_year_ahead(game):
    worker.run_once(MONDAY + YEAR)
    worker.run_once(MONDAY + MINUTE)

    worker.run_once(MONDAY + MINUTE + 5 * DAY)

    assert deadlines(game) == [None, THURSDAY + 5 * DAY]


def test_a_move_by_a_fast_clock_strands_no_deadline(game, ben):
    guess(game, ben, "5678", MONDAY + YEAR)

    worker.run_once(MONDAY + MINUTE)

    assert deadlines(game) == [THURSDAY + MINUTE, None]


def test_after_a_summer_switched_off_the_administrator_says_go_on(game, ann, root, time_machine):
    autumn = MONDAY + 45 * DAY
    time_machine.move_to(autumn, tick=False)
    worker.run_once(autumn)
    operator = Reader(root)
    assert "Check the clock" in operator.page("/")
    assert "Check the clock" in operator.page("/admin/")
    assert operator.client.get("/healthz?strict").status_code == 503
    assert Reader(ann).client.post("/server-clock/").status_code == 403

    operator.client.post("/server-clock/")
    worker.run_once(autumn)

    assert deadlines(game) == [None, THURSDAY + 45 * DAY]
    assert "Check the clock" not in operator.page("/")


def test_a_small_leap_that_was_believed_can_be_taken_back(game, time_machine):
    worker.run_once(MONDAY + 20 * DAY)
    time_machine.move_to(MONDAY + 60 * MINUTE, tick=False)

    call_command("confirm_clock", stdout=StringIO())

    assert deadlines(game) == [None, THURSDAY + 60 * MINUTE]
    work(THURSDAY + DAY)
    assert fresh(game).outcome.ending == "time"


def test_a_dispute_opened_by_a_fast_clock_costs_no_time(ann, ben, root):
    game = turns(by_hand(ann, ben, turn_days=1), "1234")
    work(MONDAY)
    case = question(game, ann, now=MONDAY + YEAR)
    work(MONDAY + 2 * DAY)

    rule(case, root, Decision.DISMISS, now=MONDAY + 2 * DAY)

    assert deadlines(game) == [None, THURSDAY]


@pytest.fixture
def fixture(root):
    """It closes on Friday at 16:00, and its first side is to guess."""
    league = seasons.club(root, size=2)
    work(MONDAY)
    lock_secrets(seasons.game_of(league.fixtures.get()))
    return league.fixtures.get()


def test_a_move_by_a_fast_clock_is_not_a_year_of_keeping_the_game_waiting(fixture):
    game = seasons.game_of(fixture)
    guess(game, fixture.first.player, "1234", MONDAY + YEAR)
    work(MONDAY + MINUTE)

    work(seasons.at(4, 17))

    assert fresh(game).outcome.winner == 0


@pytest.mark.parametrize(("pause_error", "resume_error"), [(1, 0), (0, 1), (0, -1)])
def test_a_pause_by_a_wrong_clock_gives_back_its_true_length(
    fixture, root, pause_error, resume_error
):
    dates.pause(league=fixture.league, by=root, reason="Snow", now=MONDAY + pause_error * YEAR)
    work(THURSDAY)

    dates.resume(league=fixture.league, by=root, now=THURSDAY + resume_error * YEAR)

    assert deadlines(seasons.game_of(fixture)) == [seasons.at(9, 16), None]


def test_an_organiser_is_told_why_nothing_opens(ann, time_machine):
    league = seasons.club(ann, size=2)
    work(MONDAY - 45 * DAY)
    time_machine.move_to(MONDAY)

    page = Reader(ann).page(f"{league.get_absolute_url()}organise/")

    assert "Ask whoever runs this site" in page
    assert "/server-clock/" not in page
