from datetime import timedelta

import pytest

from core.errors import Stale
from games.models import Game
from games.personal_data import export
from games.review.services import make_queued_reviews
from games.rules import Variant
from games.services.moves import lock_secret, resign
from schools.classes import services as classes
from schools.classes.live_games import in_a_game
from schools.classes.merging import merge
from schools.lessons import race
from schools.lessons.race_board import racers_of, track_of
from schools.lessons.services import end_lesson
from schools.progress.figures import progress_of
from schools.records import play_sheets
from tests.games_played import MONDAY, fresh, guess
from tests.live import OpenPage
from tests.schools.factories import browser_of, make_class


@pytest.fixture
def lesson(class_4b):
    return race.start_race(school_class=class_4b, variant=Variant.CLASSIC, now=MONDAY)


def join(pupil, secret="4271"):
    game = race.join(player=pupil.user, now=MONDAY)
    game.side_set.filter(seat=1).update(secret=secret)
    return game


def test_a_pupil_joins_from_home_once_and_can_crack_another(teacher, class_4b, amara):
    tablet = browser_of(amara.user)
    home = OpenPage(tablet, "/")
    teacher.post(f"{class_4b.get_absolute_url()}race/", {"variant": "three_pictures"})
    assert "Join the race" in home.catch_up()
    urls = {tablet.post("/lesson/race/").url for _second_press in range(2)}
    game = Game.objects.get()
    assert (urls, game.variant) == ({game.get_absolute_url()}, "three_pictures")
    guess(game, amara.user, game.sides[1].secret)
    assert "Crack another" in tablet.get(game.get_absolute_url()).text
    assert tablet.post("/lesson/race/").url not in urls


def test_thirty_pupils_have_thirty_secrets_in_the_smallest_game(school):
    school_class = make_class(school, "5C", ["Sam"] * 30)
    race.start_race(school_class=school_class, variant=Variant.THREE_PICTURES, now=MONDAY)
    games = [race.join(player=pupil.user, now=MONDAY) for pupil in school_class.pupils.all()]
    assert len({game.sides[1].secret for game in games}) == 30


def test_a_race_of_words_leaves_out_the_schools_blocked_ones(school, class_4b, amara):
    school.blocked_words = ["slug"]
    school.save()
    race.start_race(school_class=class_4b, variant=Variant.WORDS, now=MONDAY)
    assert race.join(player=amara.user, now=MONDAY).blocked_words == ["slug"]


def test_both_screens_of_a_race_shut_with_the_gate(lesson, teacher, school):
    pages = [OpenPage(teacher, lesson.get_absolute_url() + end) for end in ("", "pupils/")]
    school.needs_two_factor = True
    school.save()
    assert [(page.fetch().status_code == 200, page.hear()) for page in pages] == [
        (False, "reload")
    ] * 2


def test_the_projector_names_only_those_who_have_cracked_one(lesson, teacher, ann, amara, tom):
    projector = OpenPage(teacher, lesson.get_absolute_url())
    guess(join(amara), amara.user, "4271")
    guess(join(tom, "9053"), tom.user, "1234")
    screen = projector.catch_up()
    assert "cracked 1 secret" in screen
    assert [name in screen for name in ("Amara", "Tom", 'class="code"')] == [True, False, False]
    assert [len(cows) for _title, cows in track_of(lesson, ann).stages] == [0, 1, 0]
    private = teacher.get(f"{lesson.get_absolute_url()}pupils/").text
    assert ("1 guess · 1,260 codes left" in private, 'class="code"' in private) == (True, False)


def test_the_teacher_sees_who_needs_help_first(lesson, ann, tom):
    def rows(minutes=0):
        racers = racers_of(lesson, ann, MONDAY + timedelta(minutes=minutes))
        return [(racer.name[:3], racer.state, racer.note) for racer in racers]

    game = join(tom)
    assert rows() == [("Ama", "waiting", "Has not joined."), ("Tom", "playing", "")]
    assert rows(3)[0] == ("Tom", "stuck", "No guess for three minutes or more.")
    for text in ("5689", "6589", "8569"):
        guess(game, tom.user, text)
    assert rows()[1] == ("Tom", "playing", "")
    guess(game, tom.user, "9568")
    assert rows()[0] == ("Tom", "stuck", "Three guesses in a row have ruled nothing out.")


def test_the_bell_stops_the_race_and_unfinished_games_count_in_progress(lesson, amara):
    game = join(amara)
    guess(game, amara.user, "1234")
    end_lesson(lesson=lesson, now=MONDAY)
    make_queued_reviews(MONDAY)
    assert [each.game_id for each in progress_of(amara, MONDAY).games] == [game.pk]
    page = browser_of(amara.user).get(game.get_absolute_url()).text
    assert ("Good try" in page, "Crack another" in page) == (True, False)
    with pytest.raises(Stale, match="The race is over"):
        join(amara)


def test_an_erased_racer_leaves_both_screens(lesson, teacher, ann, amara):
    guess(join(amara), amara.user, "4271")
    game = join(amara)
    classes.erase(pupils=[amara], by=ann, now=MONDAY)
    assert fresh(game).is_over
    assert [racer.name for racer in racers_of(lesson, ann, MONDAY)] == ["Tom Hale"]
    assert (track_of(lesson, ann).cracks, track_of(lesson, ann).first) == (1, [])


def cows_in(lesson, teacher):
    return [len(cows) for _title, cows in track_of(lesson, teacher).stages]


def test_an_archived_racer_keeps_nobody_waiting_and_leaves_both_screens(lesson, school, ann, amara):
    join(amara)
    assert in_a_game(school.pupils.all()) == set()
    classes.archive(school=school, pupils=[amara], now=MONDAY)
    assert [racer.name for racer in racers_of(lesson, ann, MONDAY)] == ["Tom Hale"]
    assert cows_in(lesson, ann) == [0, 0, 0]


def test_merged_racers_are_one_cow_in_the_game_that_was_played_last(lesson, ann, amara, tom):
    played, _idle = join(tom), join(amara)
    guess(played, tom.user, "1234", now=MONDAY + timedelta(minutes=1))
    merge(kept=amara, other=tom, details_of=amara, by=ann, now=MONDAY)
    assert cows_in(lesson, ann) == [0, 1, 0]


def test_giving_up_is_no_defeat_in_a_pupils_download(lesson, amara):
    resign(game_id=join(amara).pk, player=amara.user, now=MONDAY)
    assert export(amara.user)["games"][0]["result"]["fate"] is None


def test_a_racer_hides_no_secret(lesson, amara):
    with pytest.raises(Stale, match="You need no secret"):
        lock_secret(game_id=join(amara).pk, player=amara.user, text="1234", now=MONDAY)


def test_the_schools_export_gives_a_racers_game_one_row_and_no_rival(lesson, school, amara, tom):
    guess(join(amara), amara.user, "4271")
    join(tom, "9053")
    headings, *rows = play_sheets.games(school)
    games = [dict(zip(headings, row, strict=True)) for row in rows]
    assert [(game["Result"], game["Secret"]) for game in games] == [
        ("Cracked", "4271"),
        ("Not finished", None),
    ]
    assert "draw" not in games[0]["Rules"]
