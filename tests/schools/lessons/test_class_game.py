import io
import re
from zipfile import ZipFile

import pytest

from core.errors import Refused, Stale
from games.rules import CodeSpace, Variant
from schools.classes import services as classes
from schools.classes.merging import merge
from schools.lessons import class_game, personal_data
from schools.lessons.class_game import Moment
from schools.lessons.class_picture import ideas_for
from schools.lessons.race import start_race
from schools.lessons.services import end_lesson
from schools.lessons.shrinking import field_of
from schools.models import ClassGame, Idea
from schools.records.export import everything_in
from tests.games_played import MONDAY
from tests.live import HTMX, OpenPage
from tests.schools.factories import browser_of, make_class


class Room:
    def __init__(self, school_class, teacher, variant=Variant.CLASSIC, secret="4271"):
        self.teacher = teacher
        self.lesson = class_game.start_class_game(
            school_class=school_class, variant=variant, now=MONDAY
        )
        self.lesson.class_games.update(secret=secret)
        self.url = self.lesson.get_absolute_url()

    @property
    def game(self):
        return ClassGame.objects.filter(lesson=self.lesson).last()

    @property
    def moment(self):
        return {"game": self.game.pk, "turn": self.game.turn_number}

    def press(self, act, **fields):
        return self.teacher.post(self.url, {"act": act, **self.moment, **fields}, headers=HTMX)

    def play(self, *guesses):
        return [words(self.press("play", guess=guess)) for guess in guesses][-1]

    def suggest(self, pupil, text):
        class_game.suggest(player=pupil.user, moment=Moment(*self.moment.values()), text=text)


def words(response):
    """Without the random tokens, in which any four digits can turn up."""
    return re.sub(
        r'(data-stamp|data-ticket|"csrfmiddlewaretoken" value)="[^"]*"', "", response.text
    )


@pytest.fixture
def room(class_4b, teacher):
    return Room(class_4b, teacher)


def test_an_open_home_page_leads_to_the_game_and_a_suggestion_reaches_the_projector(
    class_4b, teacher, amara
):
    tablet = browser_of(amara.user)
    home = OpenPage(tablet, "/")
    room = Room(class_4b, teacher)
    assert 'href="/lesson/"' in home.catch_up()
    projector = OpenPage(teacher, room.url)
    assert tablet.post("/lesson/", {"guess": "5678", **room.moment}).url == "/lesson/"
    screen = projector.catch_up()
    assert ('value="5678"' in screen, "Amara" in screen) == (True, False)

    own_page = OpenPage(tablet, "/lesson/")
    assert "Sent!" in own_page.text
    assert "4,536 → 420" in room.play("5678")
    assert "Sent!" not in own_page.catch_up()
    end_lesson(lesson=room.lesson, now=MONDAY)
    assert 'href="/lesson/"' not in home.catch_up()


def test_the_secret_is_on_no_page_and_in_no_file_until_it_is_cracked(room, amara, school):
    def everything():
        archive = ZipFile(io.BytesIO(everything_in(school)))
        return [
            words(room.teacher.get(room.url)),
            words(browser_of(amara.user).get("/lesson/")),
            archive.read("class-games.csv").decode(),
        ]

    assert "Only one code fits" in room.play("1234", "4278", "4273", "9051")
    assert "4271" not in words(room.press("list"))
    assert ["4271" in text for text in everything()] == [False] * 3
    assert "We cracked it in 5 guesses!" in room.play("4271")
    assert ["4271" in text for text in everything()] == [True] * 3


def test_a_few_codes_are_listed_only_when_asked_and_only_until_the_next_guess(room):
    assert "4271" not in words(room.press("list"))
    screen = room.play("1234", "4278")
    assert ("Show the codes" in screen, "4271" in screen) == (True, False)
    assert "4271" in words(room.press("list"))
    assert "4271" not in room.play("5690")


@pytest.mark.parametrize("variant", Variant)
def test_every_variant_can_be_played_with_no_tablets(class_4b, teacher, variant):
    miss, *_, secret = CodeSpace(variant).codes()
    room = Room(class_4b, teacher, variant, secret)
    assert "The last clue ruled out" in room.play(miss)
    assert "We cracked it in 2 guesses!" in room.play(secret)


def test_a_second_press_or_teacher_plays_one_guess_and_hides_one_new_secret(room):
    first = room.moment
    codes = [room.press("play", guess=guess, **first).status_code for guess in ("1234", "5678")]
    assert (codes, room.game.guesses) == ([200, 409], ["1234"])
    assert "4271" in words(room.press("give_up"))
    over = room.moment
    for _ in range(2):
        room.press("again", **over)
    assert room.press("give_up", **first).status_code == 409
    assert [bool(game.ended_at) for game in room.lesson.class_games.all()] == [True, False]


def test_a_press_that_comes_too_late_leaves_the_projector_on_the_new_lesson(room, class_4b):
    address = re.search(r'hx-post="([^"]+)"', room.teacher.get(room.url).text)[1]
    new = start_race(
        school_class=class_4b, variant=Variant.CLASSIC, now=MONDAY, replaces=room.lesson.pk
    )
    page = room.teacher.post(address, {"act": "play", "guess": "1234", **room.moment}, headers=HTMX)
    assert f'data-live="{new.get_absolute_url()}?' in page.text
    assert room.game.guesses == []


def test_a_refused_code_stays_in_its_box_without_a_script(room, amara):
    room.play("1234")
    for client, url in (room.teacher, room.url), (browser_of(amara.user), "/lesson/"):
        for typed, reason in ("3345", "You used 3 twice."), ("1234", "tried that one already"):
            page = client.post(url, {"act": "play", "guess": typed, **room.moment}).text
            assert (reason in page, f'name="guess" value="{typed}"' in page) == (True, True)


def test_each_pupil_has_one_suggestion_and_the_popular_come_first(school, teacher):
    school_class = make_class(school, "5C", "ABCD")
    room = Room(school_class, teacher)
    a, b, c, d = school_class.pupils.all()
    for pupil, text in (a, "1234"), (b, "5678"), (c, "9012"), (d, "3456"), (d, "9012"):
        room.suggest(pupil, text)
    assert ideas_for(room.game).popular == [("9012", 2), ("1234", 1), ("5678", 1)]


@pytest.mark.parametrize("fate", ["archived", "moved", "erased"])
def test_a_pupil_who_leaves_takes_their_suggestion_along(room, school, ann, amara, fate):
    room.suggest(amara, "5678")
    projector = OpenPage(room.teacher, room.url)
    if fate == "archived":
        classes.archive(school=school, pupils=[amara], now=MONDAY)
    elif fate == "moved":
        classes.move(school=school, pupils=[amara], class_name="5C")
    else:
        classes.erase(pupils=[amara], by=ann, now=MONDAY)
    assert 'value="5678"' not in projector.catch_up()
    with pytest.raises(Stale):
        room.suggest(amara, "5678")


def test_a_merged_pupil_keeps_their_suggestion(room, ann, amara, tom):
    room.suggest(tom, "5678")
    merge(kept=amara, other=tom, details_of=amara, by=ann, now=MONDAY)
    assert personal_data.export(amara.user) == {"suggestions_to_the_class": ["5678"]}


def test_a_download_names_suggested_pictures(class_4b, teacher, amara):
    Room(class_4b, teacher, Variant.THREE_PICTURES, "dbf").suggest(amara, "apple duck frog")

    assert personal_data.export(amara.user) == {"suggestions_to_the_class": ["apple, duck, frog"]}


def test_a_word_blocked_in_mid_game_leaves_the_projector(class_4b, teacher, school, amara):
    room = Room(class_4b, teacher, Variant.WORDS, "lamb")
    room.suggest(amara, "slug")
    school.blocked_words = ["slug", "lamb"]
    school.save()
    assert "slug" not in teacher.get(room.url).text
    with pytest.raises(Refused, match="not in our word list"):
        room.suggest(amara, "slug")
    assert "We cracked it" in room.play("lamb")


def test_ending_the_lesson_shows_the_secret_and_keeps_no_suggestion(room, amara):
    room.suggest(amara, "5678")
    assert "4271" in words(room.teacher.post(f"{room.url}end/", follow=True))
    assert (Idea.objects.count(), room.press("again").status_code) == (0, 409)


def test_only_its_own_class_can_suggest(room, school):
    outsider = make_class(school, "5C", ["Ada"]).pupils.get()
    page = browser_of(outsider.user).post("/lesson/", {"guess": "5678", **room.moment}).text
    assert ("not playing together" in page, Idea.objects.count()) == (True, 0)
    assert room.teacher.get("/lesson/").status_code == 404


def test_the_field_has_a_dot_for_each_code():
    field = field_of(before=120, left=27)
    assert (field.width, field.height) == (14, 9)
    assert (field.before, field.left) == ("M0 0H14V8H8V9H0Z", "M0 0H7V3H6V4H0Z")
