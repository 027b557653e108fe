"""Ann moves first against Ben, with one minute a turn. Times are seconds after Monday noon."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, OperationalError, transaction

from core.errors import Refused, Stale
from disputes.rules import Decision
from games.countdowns import countdown_of
from games.mail.digest import digest_items
from games.models import Calendar, Game, Organisation, Pulse, Venue
from games.picker import OptionsForm
from games.practice.services import start_practice
from games.rules import Ending, Options, Verdict
from games.services import calendars, clocks, deadlines, moves, pad, pulse, stoppages
from games.solver import Level
from games.topics import sheets_of
from leagues.huddle import services as huddle
from leagues.matches.ending import close_match, reopen_match
from leagues.matches.finding import live_game
from notifications.models import OutgoingMail
from schools.lessons.forms import PairUpForm
from tests.disputes.helpers import make_adjudicator, owes, question, result, rule, turns
from tests.factories import UserFactory
from tests.games_played import MONDAY, count, fresh, guess, new_game, sweep, worker_has_been_running
from tests.live import OpenPage, total_of, totals_of
from tests.matches_played import (
    lock_secrets,
    new_match,
    new_team,
    page_of,
    play_game,
    submit,
    summary,
)
from tests.schools.factories import make_class, make_school
from tests.smtp import deliver, text_of

HOUR, DAY = 3600, 86400
AT_ONCE = {"starts_at_once": True, "abortable": False}
BEN_WINS_ON_TIME = (Verdict.SECOND_WINS, Ending.TIME)


def at(seconds):
    return MONDAY + timedelta(seconds=seconds)


def ready(game, *players, second=0):
    for player in players:
        moves.say_ready(game_id=game.pk, player=player, now=at(second))
    return fresh(game)


def up_until(second):
    """The site has been answering all along."""
    pulse.note_beat(at(second - 1))
    deadlines.sweep_minutes(at(second))


def due(game):
    return [
        side.deadline and (side.deadline - MONDAY).total_seconds() for side in fresh(game).sides
    ]


def shown(game, second):
    return [str(countdown_of(side, at(second))) for side in fresh(game).sides]


@pytest.fixture(autouse=True)
def _on_monday(time_machine):
    time_machine.move_to(MONDAY)


@pytest.fixture
def waiting(ann, ben):
    return new_game(ann, ben, turn_minutes=1)


@pytest.fixture
def game(ann, ben):
    """Ann's clock has been running for 20 seconds."""
    game = ready(new_game(ann, ben, turn_minutes=1, setting={"abortable": False}), ann, ben)
    up_until(20)
    return game


def test_minutes_take_the_place_of_days(waiting):
    assert (waiting.turn_days, waiting.turn_minutes) == (None, 1)
    with pytest.raises(ValueError, match="clock of minutes"):
        Options(turn_minutes=3)
    for wrong in ({"turn_days": 3}, {"turn_minutes": 3}):
        with pytest.raises(IntegrityError), transaction.atomic():
            Game.objects.update(**wrong)


def test_practice_has_no_clock(ann):
    options = Options(turn_minutes=1)
    game = start_practice(
        player=ann, options=options, level=Level.EASY, moves_first=True, now=MONDAY
    )
    assert (game.turn_minutes, due(game)) == (None, [None, None])


# Starting


def test_the_clock_starts_to_the_second_when_both_have_come(waiting, ann, ben):
    assert owes(ready(waiting, ann)) == ["", "ready"]
    with pytest.raises(Stale, match="not started"):
        guess(waiting, ann, "1234")
    ready(waiting, ben, second=7.5)
    assert (owes(waiting), due(waiting)) == (["guess", ""], [67.5, None])

    ready(waiting, ann, ben, second=30)
    assert due(waiting) == [67.5, None]


def test_someone_who_came_long_ago_is_asked_again(waiting, ann, ben):
    ready(waiting, ann)
    assert owes(ready(waiting, ben, second=HOUR)) == ["ready", ""]
    assert due(ready(waiting, ann, second=HOUR + 1)) == [HOUR + 61, None]


def test_opening_the_page_changes_nothing_and_its_form_does(waiting, ann, ben, client):
    client.force_login(ben)
    bens = OpenPage(client, waiting.get_absolute_url())
    assert "I'm ready" in bens.text
    assert owes(waiting) == ["ready", "ready"]

    assert "Waiting for ann" in submit(client, ben, waiting, form="ready").text
    assert "as soon as they open the game" in bens.catch_up()


@pytest.mark.parametrize(
    ("abortable", "verdict"), [(True, Verdict.NO_RESULT), (False, Verdict.FIRST_WINS)]
)
def test_a_side_that_never_comes_hears_once_and_has_three_days(ann, ben, smtp, abortable, verdict):
    game = ready(new_game(ann, ben, turn_minutes=1, setting={"abortable": abortable}), ann)
    for second in (120, 2.9 * DAY):
        sweep(at(second))
        deliver(at(second))
    [mail] = smtp.messages
    assert mail["To"] == ben.email
    assert "Say you are ready in your game with ann." in text_of(mail)
    assert result(game) is None

    sweep(at(3 * DAY + 30))
    assert result(game) == (verdict, Ending.TIME)


def test_a_teams_clock_waits_for_its_spokesperson(ann, ben, olga):
    owls, foxes = new_team("Owls", ann, olga), new_team("Foxes", ben, UserFactory())
    game = ready(live_game(new_match(owls, foxes, turn_minutes=2)), olga, ben)
    assert owes(game) == ["ready", ""]
    with pytest.raises(Refused, match="opens when the clock starts"):
        huddle.say(game_id=game.pk, player=olga, text="Hello", now=at(1))

    huddle.take_over(game_id=game.pk, player=olga, now=at(2))
    assert due(ready(game, olga, second=3)) == [123, 123]
    huddle.say(game_id=game.pk, player=ann, text="Hello", now=at(4))


def test_at_own_pace_each_side_starts_its_own_clock(ann, ben, client):
    game = ready(new_game(ann, ben, turn_minutes=1, own_pace=True), ann)
    assert (owes(game), due(game)[0]) == (["guess", "ready"], 60)
    assert due(ready(game, ben, second=30)) == [60, 90]
    assert submit(client, ben, game, form="ready").text.count('role="timer"') == 1


# Running


def test_it_sends_no_turn_mail_reminder_or_digest_line(game, ann, ben):
    OutgoingMail.objects.all().delete()
    guess(game, ann, "1234", at(21))
    up_until(75)
    sweep(at(75))
    stoppages.stop(fresh(game), "pause", at(76))
    stoppages.resume(fresh(game), "pause", at(77))
    assert (OutgoingMail.objects.count(), digest_items(ben, at(78))) == (0, [])


def test_it_ignores_days_off_and_changes_to_them(ann, ben):
    closed = Calendar.objects.create(weekdays=[3])
    at_school = new_game(ann, ben, turn_minutes=5, venue=Venue(closed), setting=AT_ONCE)
    at_home = new_game(ann, ben, turn_minutes=5, setting=AT_ONCE)
    calendars.go_away(player=ann, first_day=MONDAY.date(), last_day=MONDAY.date(), now=at(1))
    clocks.follow_calendar_change(fresh(at_school).sides[0], at(1))
    assert due(at_school) == due(at_home) == [300, None]


def test_there_is_no_extra_day(game, ben, client):
    assert "extra day" not in submit(client, ben, game, form="ready").text
    with pytest.raises(Refused, match="clock of minutes"):
        moves.give_extra_day(
            game_id=game.pk, player=ben, deadline=int(at(60).timestamp()), now=at(21)
        )


def test_counting_and_guessing_each_have_a_minute(ann, ben):
    game = new_game(ann, ben, turn_minutes=1, by_hand=True, setting=AT_ONCE)
    assert due(guess(game, ann, "1234", at(10))) == [None, 70]
    assert due(count(game, ben, 0, 1, at(50))) == [None, 110]


def test_a_time_out_comes_two_seconds_after_zero_with_no_worker(game):
    worker_has_been_running(at(-DAY))
    up_until(61)
    assert result(game) is None
    up_until(62)
    assert result(game) == BEN_WINS_ON_TIME


def test_nothing_overtakes_a_move_that_arrived_in_time(game, ann, ben):
    up_until(61)
    pad.write_on_pad(game_id=game.pk, player=ben, marks={"1": "out"}, notes=None, now=at(61.5))
    assert len(guess(game, ann, "1234", at(59.9)).turns) == 1
    assert due(game) == [None, 121]


def test_a_late_move_is_refused_at_once(game, ann):
    up_until(60)
    with pytest.raises(Stale, match="Time ran out"):
        guess(game, ann, "1234", at(60.1))
    assert result(game) == BEN_WINS_ON_TIME


def test_running_out_before_the_first_guess_calls_a_friendly_game_off(waiting, ann, ben):
    ready(waiting, ann, ben)
    up_until(62)
    assert result(waiting) == (Verdict.NO_RESULT, Ending.TIME)


# Standing still


def test_a_pause_freezes_the_clock(game):
    stoppages.stop(fresh(game), "pause", at(20))
    up_until(100)
    assert (shown(game, 100), due(game)) == (["0:40", "1:00"], [None, None])
    stoppages.resume(fresh(game), "pause", at(110))
    deadlines.sweep_minutes(at(111))
    assert (shown(game, 111), due(game)) == (["0:39", "1:00"], [150, None])


@pytest.mark.parametrize(("seconds", "owed"), [(HOUR, ["guess", ""]), (DAY, ["ready", "ready"])])
def test_a_hall_stays_for_lunch_but_not_for_the_night(ann, ben, seconds, owed):
    game = new_game(ann, ben, turn_minutes=1, setting=AT_ONCE)
    stoppages.stop(game, "pause", at(20))
    stoppages.resume(game, "pause", at(seconds))
    assert owes(game) == owed


@pytest.fixture
def miscounted(ann, ben):
    game = ready(new_game(ann, ben, turn_minutes=1, by_hand=True), ann, ben)
    return turns(game, "1234", ("1234", (1, 1)), "5678", "5678")


def test_a_dismissed_question_gives_back_its_time(miscounted, ann, olga):
    case = question(miscounted, ann, now=at(15))
    assert due(rule(case, make_adjudicator(olga), Decision.DISMISS, now=at(45))) == [90, None]


def test_a_ruling_on_a_held_time_out_waits_for_both_to_come_back(miscounted, ann, ben, olga):
    turns(miscounted, "7890")
    up_until(62)
    case = fresh(miscounted).cases.get()
    assert fresh(miscounted).held_result

    rule(case, make_adjudicator(olga), Decision.STANDARD, now=at(DAY))
    assert owes(miscounted) == ["ready", "ready"]
    assert due(ready(miscounted, ann, ben, second=DAY + 5)) == [None, DAY + 65]


# Outages


@pytest.mark.parametrize(("back_at", "was_down"), [(20.5, True), (25, False), (100, False)])
def test_any_outage_is_given_back_once(game, back_at, was_down):
    for _server in range(2):
        deadlines.sweep_minutes(at(back_at), was_down=was_down)
    assert shown(game, back_at)[0] == "0:40"
    assert due(game) == [back_at + 40, None]


@pytest.mark.parametrize(("seconds", "is_told"), [(5, False), (30, True)])
def test_a_crowd_that_slowed_the_site_is_not_sent_to_do_it_again(ann, ben, seconds, is_told):
    venue = Venue(organisation=Organisation.objects.create())
    game = new_game(ann, ben, turn_minutes=1, venue=venue, setting=AT_ONCE)
    up_until(1)
    players, spectators = totals_of(ann), total_of(sheets_of(game.pk))
    deadlines.sweep_minutes(at(seconds))
    assert totals_of(ann) != players
    assert (total_of(sheets_of(game.pk)) != spectators) == is_told


def test_a_move_after_a_restart_need_not_wait_for_the_first_sweep(game, ann):
    guess(game, ann, "1234", at(100))
    deadlines.sweep_minutes(at(101), was_down=True)
    assert due(game) == [None, 161]


def test_a_worker_ends_no_game_while_the_pages_are_down(game):
    for second in (95, 100):
        sweep(at(second))
    deadlines.sweep_minutes(at(105), was_down=True)
    assert due(game) == [145, None]


def test_a_missing_worker_is_no_outage(game, ann, ben):
    worker_has_been_running(at(-HOUR))
    deadlines.sweep(at(20))
    assert due(game) == [60, None]


def test_a_sweep_that_loses_the_database_leaves_the_outage_to_the_next(game, monkeypatch):
    def gone(game_id):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(Game.objects, "lock", gone)
        with pytest.raises(OperationalError):
            deadlines.sweep_minutes(at(30))
    deadlines.sweep_minutes(at(31))
    assert due(game) == [71, None]


@pytest.mark.parametrize("back_at", [600, 400 * DAY])
def test_after_a_long_outage_a_restore_or_a_leap_of_the_clock_it_waits_for_both(game, back_at):
    deadlines.sweep_minutes(at(back_at))
    assert (owes(game), result(game)) == (["ready", "ready"], None)


def test_a_server_clock_that_goes_back_starts_the_turn_again(game):
    deadlines.sweep_minutes(at(-HOUR))
    assert (due(game), Pulse.objects.get().beat_at) == ([60 - HOUR, None], at(-HOUR))


def test_a_server_that_is_a_little_slow_makes_no_outage(game):
    for second in (11, 21, 12, 22):
        deadlines.sweep_minutes(at(second))
    assert due(game) == [60, None]


# Matches


def test_each_game_of_a_friendly_match_waits_for_both(ann, ben):
    match = new_match(ann, ben, turn_minutes=1)
    ready(live_game(match), ann, ben)
    play_game(match, ann)
    assert owes(live_game(match)) == ["ready", "ready"]


@pytest.mark.parametrize("winner", ["ann", None])
def test_after_an_organisers_start_the_next_game_or_replay_follows_at_once(
    ann, ben, smtp, client, winner
):
    match = new_match(ann, ben, turn_minutes=1, replay_draws=True, setting=AT_ONCE)
    assert due(live_game(match)) == [60, 60]
    play_game(match, winner and ann, at(10))
    second = live_game(match)
    assert (second.is_replay, due(second)) == (not winner, [100, 100])
    assert "its clock is running" in page_of(client, ann, second.follows).text
    assert due(lock_secrets(second, at(20))) == [80, None]
    deliver(at(200))
    assert len(smtp.messages) == 2  # The result, once each.


def test_a_replay_on_another_day_waits_for_both(ann, ben):
    match = new_match(ann, ben, turn_minutes=1, setting=AT_ONCE)
    close_match(match_id=match.pk, now=at(10))
    reopen_match(match_id=match.pk, now=at(DAY))
    assert owes(live_game(match)) == ["ready", "ready"]


def test_losing_on_time_forfeits_the_games_to_come(ann, ben):
    match = new_match(ann, ben, turn_minutes=1, setting=AT_ONCE)
    moves.lock_secret(game_id=live_game(match).pk, player=ben, text=None, now=at(5))
    up_until(62)
    assert summary(match) == ("finished", (0, 3), 1)


def test_the_pages_show_what_is_left(game, ann, ben, client, time_machine):
    time_machine.move_to(at(20.5), tick=False)
    client.force_login(ann)
    page = client.get(game.get_absolute_url()).text
    assert 'data-counts-from="39500" data-warning="Your time is nearly up.">0:40<' in page
    assert page.count("data-counts-from") == 1
    home = client.get("/").text
    assert "1 minute a turn" in home
    assert "Play by" not in page + home


def test_one_control_chooses_days_or_minutes():
    form = OptionsForm({"turn_days": "5min"})
    assert form.is_valid()
    options = form.chosen_options()
    assert (options.turn_days, options.turn_minutes) == (None, 5)


def test_a_teacher_can_choose_minutes_for_a_lesson_but_not_days(ann):
    school_class = make_class(make_school(ann), "4 Hazel", ["Amara Obi", "Tom Reed"])
    sent = {"present": [pupil.pk for pupil in school_class.pupils.all()], "side_size": 1}
    assert not PairUpForm(school_class, sent | {"turn_days": "3"}).is_valid()
    form = PairUpForm(school_class, sent | {"turn_days": "2min"})
    assert form.is_valid()
    assert form.chosen_options() == Options(turn_minutes=2)
