import re
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.errors import Refused
from disputes.models import Case
from disputes.rules import Decision
from games.models import Game, Member
from games.services import moves
from leagues.huddle.services import say
from schools.aliases import team_names
from schools.lessons.board import tiles_of
from schools.lessons.pairing import pair_up
from schools.models import Lesson
from tests.disputes.helpers import rule_on_a_report
from tests.games_played import MONDAY, count, fresh, guess, play
from tests.live import OpenPage
from tests.schools.factories import is_signed_in, make_class, sign_in_by_card


def lock_secrets(game):
    """Gives the first and the second mover."""
    players = [side.spokesperson for side in fresh(game).sides]
    for player, secret in zip(players, ("4271", "9053"), strict=True):
        moves.lock_secret(game_id=game.pk, player=player, text=secret, now=MONDAY)
    return players


def miscount_and_resign(game):
    """The final check then opens a dispute."""
    first, second = lock_secrets(game)
    guess(game, first, "9012")
    count(game, second, 0, 0)
    moves.resign(game_id=game.pk, player=first, now=MONDAY)


@pytest.fixture
def send(teacher):
    def send(school_class, pupils, **fields):
        fields = {"present": [pupil.pk for pupil in pupils], "side_size": 1, **fields}
        return teacher.post(f"{school_class.get_absolute_url()}pair-up/", fields)

    return send


@pytest.fixture
def state(ann):
    def state(lesson, seconds=0):
        (tile,) = tiles_of(lesson, ann, MONDAY + timedelta(seconds=seconds))
        return f"{tile.state} {tile.note}".strip()

    return state


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_nobody_sits_out_and_sides_are_even(size):
    for here in range(2, 61):
        sides = [side for pair in pair_up(range(here), size) for side in pair]
        assert sorted(player for side in sides for player in side) == list(range(here))
        smallest, largest = min(map(len, sides)), max(map(len, sides))
        assert largest - smallest <= 1
        assert largest <= 8
        assert smallest >= (2 if size > 1 and here >= 4 else 1)


def test_team_names_all_differ():
    assert len(set(team_names(Random(1), 200))) == 200


def test_those_ticked_all_start_with_the_schools_setting(send, school):
    school_class = make_class(school, "4B", [f"Child {n}" for n in range(6)])
    absent, *present = school_class.pupils.all()
    for _double_click in range(2):
        response = send(school_class, present, by_hand="True")
    assert response.url == Lesson.objects.get().get_absolute_url()
    games = list(Game.objects.all())
    assert sorted(len(side.players) for game in games for side in game.sides) == [1, 1, 1, 2]
    assert not Member.objects.filter(user=absent.user).exists()
    assert {
        (g.by_hand, g.turn_days, g.presets_only, g.organisation, g.calendar) for g in games
    } == {(True, None, True, school.organisation, school.calendar)}


def test_one_pupil_is_not_enough(send, class_4b, amara):
    assert "Tick at least two pupils." in send(class_4b, [amara]).text


def test_latecomers_join_the_same_lesson(send, school, class_4b, start_lesson):
    lesson = start_lesson(class_4b)
    make_class(school, "4B", ["Ada Nwosu", "Zoë Berg"])
    send(class_4b, class_4b.pupils.all())
    assert (lesson.pairings.count(), Member.objects.count()) == (2, 4)


def test_a_game_is_waiting_playing_stuck_and_done(class_4b, start_lesson, state):
    lesson = start_lesson(class_4b)
    game = lesson.pairings.get().game
    assert state(lesson) == "waiting Choosing secrets."
    lock_secrets(game)
    assert state(lesson, 179) == "playing"
    assert state(lesson, 180) == "stuck No move for three minutes or more."
    play(game, "9053", "4271")
    assert state(lesson, 999) == "done A draw."


def test_clues_that_fit_no_code_are_stuck(class_4b, start_lesson, state):
    lesson = start_lesson(class_4b, by_hand=True)
    game = lesson.pairings.get().game
    first, second = lock_secrets(game)
    for mover, counter, text in [(first, second, "1234"), (second, first, "5689")]:
        guess(game, mover, text)
        count(game, counter, 0, 0)
    guess(game, first, "5678")
    count(game, second, 0, 0)
    assert state(lesson) == "stuck The clues fit no code."


def test_the_screen_shows_no_secret_and_no_guess(teacher, class_4b, start_lesson):
    lesson = start_lesson(class_4b)
    game = lesson.pairings.get().game
    lock_secrets(game)
    play(game, "9053")
    response = teacher.get(lesson.get_absolute_url(), headers={"HX-Request": "true"})
    page = re.sub(r'data-(stamp|ticket)="[^"]*"', "", response.text)
    assert "1 turn" in page
    assert "9053" not in page
    assert "4271" not in page


def test_the_screen_takes_as_many_queries_for_thirty_as_for_two(teacher, school, start_lesson):
    counts = []
    for size in (2, 30):
        lesson = start_lesson(make_class(school, str(size), ["Sam"] * size), by_hand=True)
        miscount_and_resign(lesson.pairings.first().game)
        with CaptureQueriesContext(connection) as queries:
            teacher.get(lesson.get_absolute_url())
            counts.append(len(queries))
    assert counts == [12, 12]


def test_the_screen_hears_of_moves_and_knows_when_a_game_will_be_stuck(
    teacher, class_4b, start_lesson, time_machine
):
    time_machine.move_to(MONDAY, tick=False)
    lesson = start_lesson(class_4b)
    page = OpenPage(teacher, lesson.get_absolute_url())
    assert (page.has_news(), page.stale_in) == (False, 180)
    lock_secrets(lesson.pairings.get().game)
    assert "Playing" in page.catch_up()
    time_machine.shift(page.stale_in)
    assert "Stuck" in page.show(page.fetch()).text
    assert page.stale_in is None


def test_one_click_rules_on_this_lessons_proven_miscounts(teacher, school, start_lesson):
    lesson, other = (
        start_lesson(make_class(school, name, ["Sam"] * 4), by_hand=True) for name in ("4B", "5C")
    )
    for pairing in [*lesson.pairings.all(), other.pairings.first()]:
        miscount_and_resign(pairing.game)
    page = teacher.get(lesson.get_absolute_url()).text
    assert "Disputed: 2" in page
    assert Case.objects.first().get_absolute_url() in page
    page = teacher.post(f"{lesson.get_absolute_url()}rulings/", follow=True).text
    assert "standard ruling in 2 cases" in page
    assert Case.objects.open().get().game == other.pairings.first().game


def test_a_replay_takes_its_games_place(class_4b, start_lesson, state):
    lesson = start_lesson(class_4b, replay_draws=True)
    game = lesson.pairings.get().game
    lock_secrets(game)
    play(game, "9053", "4271")
    assert lesson.pairings.get().game.follows == game
    assert state(lesson) == "waiting Choosing secrets."


def test_a_ruling_on_the_replayed_game_shows_its_winner(ann, class_4b, start_lesson):
    lesson = start_lesson(class_4b, replay_draws=True)
    game = lesson.pairings.get().game
    lock_secrets(game)
    play(game, "9053", "4271")

    rule_on_a_report(game, ann, Decision.AWARD_SECOND, MONDAY)

    (tile,) = tiles_of(lesson, ann, MONDAY)
    assert (tile.note, [row.has_won for row in tile.rows]) == ("", [False, True])


def test_ending_voids_only_unfinished_games_and_signs_out(teacher, school, start_lesson):
    school_class = make_class(school, "4B", ["Sam"] * 6)
    lesson = start_lesson(school_class, by_hand=True)
    resigned, disputed, idle = (pairing.game for pairing in lesson.pairings.all())
    moves.resign(game_id=resigned.pk, player=lock_secrets(resigned)[0], now=MONDAY)
    miscount_and_resign(disputed)
    tablet = sign_in_by_card(school_class.pupils.first())
    teacher.post(f"{lesson.get_absolute_url()}end/", {"sign_out": "on"})
    endings = [fresh(game).result.ending for game in (resigned, disputed, idle)]
    assert endings == ["resigned", "void", "void"]
    assert not Case.objects.open().exists()
    assert not is_signed_in(tablet)
    assert start_lesson(school_class) != lesson


def test_more_games_join_the_lesson_after_its_last_game_ends(class_4b, amara, start_lesson):
    lesson = start_lesson(class_4b)
    moves.resign(game_id=lesson.pairings.get().game_id, player=amara.user, now=MONDAY)
    assert start_lesson(class_4b, now=MONDAY + timedelta(minutes=20)) == lesson


def test_a_lesson_left_open_hands_only_its_unfinished_games_to_the_next(school, start_lesson):
    school_class = make_class(school, "4B", ["Sam"] * 4)
    old = start_lesson(school_class)
    done, left = (pairing.game for pairing in old.pairings.all())
    moves.resign(game_id=done.pk, player=lock_secrets(done)[0], now=MONDAY)
    new = start_lesson(school_class, now=MONDAY + timedelta(days=3))
    assert [pairing.game for pairing in old.pairings.all()] == [done]
    assert (new.pairings.count(), new.pairings.first().game) == (2, left)


def test_a_lesson_carried_on_another_day_takes_latecomers(school, class_4b, amara, start_lesson):
    lesson, thursday = start_lesson(class_4b), MONDAY + timedelta(days=3)
    game = lesson.pairings.get().game
    moves.lock_secret(game_id=game.pk, player=amara.user, text="4271", now=thursday)
    make_class(school, "4B", ["Ada Nwosu", "Zoë Berg"])
    assert start_lesson(class_4b, now=thursday) == lesson


def test_a_projected_screen_follows_on_to_the_new_lesson(teacher, class_4b, start_lesson):
    old = start_lesson(class_4b)
    teacher.post(f"{old.get_absolute_url()}end/")
    page = OpenPage(teacher, old.get_absolute_url())
    check_for_news = page.address
    new = start_lesson(class_4b).get_absolute_url()
    assert f'data-live="{new}?' in page.catch_up()
    assert teacher.get(check_for_news).url == new
    looked_up = teacher.get(old.get_absolute_url()).text
    assert "Done: 1" in looked_up
    assert 'data-live="' not in looked_up


def test_two_pupils_with_one_name_are_told_apart_by_alias(teacher, school):
    school_class = make_class(school, "4B", ["Sam Reed", "Sam Reed", "Tom Hale"])
    page = teacher.get(f"{school_class.get_absolute_url()}pair-up/").text
    assert [p.user.username in page for p in school_class.pupils.all()] == [True, True, False]


def test_a_team_confers_in_presets_only(school, start_lesson):
    game = start_lesson(make_class(school, "4B", ["Sam"] * 4), side_size=2).pairings.get().game
    with pytest.raises(Refused, match="only the phrases"):
        say(game_id=game.pk, player=game.sides[0].spokesperson, text="hello", now=MONDAY)


def test_no_name_goes_into_the_browsers_history(class_4b, start_lesson):
    game = start_lesson(class_4b).pairings.get().game
    waiting = lock_secrets(game)[1]
    assert "<title>My game ·" in sign_in_by_card(waiting.pupil).get(game.get_absolute_url()).text


def test_the_projected_screen_leaves_out_the_teachers_address(teacher, ann, class_4b, start_lesson):
    ann.email_verified = False
    ann.save()
    assert ann.email in teacher.get("/settings/").text
    assert ann.email not in teacher.get(class_4b.get_absolute_url()).text
    assert ann.email not in teacher.get(start_lesson(class_4b).get_absolute_url()).text
