import re
from datetime import timedelta
from itertools import product

import pytest
from django.utils import timezone

from games.models import Game
from schools.lessons.services import end_forgotten, lesson_going
from schools.models import Lesson
from schools.years.services import end_lessons_of, end_year
from tests.games_played import MONDAY
from tests.live import OpenPage
from tests.schools.factories import is_signed_in, sign_in_by_card

KINDS = {"pair-up": "pairs", "class-game": "class_game", "race": "race"}


@pytest.fixture
def start(teacher, class_4b):
    def start(page, **fields):
        present = list(class_4b.pupils.values_list("pk", flat=True))
        sent = {"present": present, "side_size": 1, **fields}
        return teacher.post(f"{class_4b.get_absolute_url()}{page}/", sent)

    return start


@pytest.mark.parametrize(("first", "second"), list(product(KINDS, KINDS))[1:])
def test_a_lesson_ends_another_only_once_the_teacher_is_warned(start, teacher, first, second):
    projector = OpenPage(teacher, start(first).url)
    old = Lesson.objects.get()
    warning = start(second, variant="words").text
    assert "Another lesson is going on." in warning
    assert re.search(r'name="replaces" value="(\d+)"', warning)[1] == str(old.pk)

    url = start(second, replaces=old.pk).url
    new = Lesson.objects.going().get()
    assert (new.kind, new.get_absolute_url()) == (KINDS[second], url)
    assert not Game.objects.live().filter(pk__in=old.pairings.values("game"))
    assert f'data-live="{url}?' in projector.catch_up()


def test_an_old_tab_cannot_end_or_sign_out_the_lesson_that_followed(start, teacher, amara):
    old_url = start("race").url
    old = Lesson.objects.get()
    start("class-game", replaces=old.pk)
    tablet = sign_in_by_card(amara)
    assert "Another lesson is going on." in start("race", replaces=old.pk).text
    teacher.post(f"{old_url}end/", {"sign_out": "on"})
    assert (lesson_going(amara.school_class).kind, is_signed_in(tablet)) == ("class_game", True)


def test_each_kind_offers_its_last_choices(start, teacher, class_4b):
    def chosen(page):
        text = teacher.get(f"{class_4b.get_absolute_url()}{page}/").text
        return dict(re.findall(r'name="(\w+)"(?: value="(\w*)")?[^>]* checked', text))

    url = start("pair-up", variant="three_digits", way="paper", grouping="mixed", eases="on").url
    teacher.post(f"{url}end/")
    assert chosen("race")["variant"] == "three_digits"
    start("race", variant="words")
    expected = {"variant": "three_digits", "way": "paper", "grouping": "mixed", "eases": ""}
    assert chosen("pair-up").items() >= expected.items()
    assert chosen("race") == {"variant": "words"}


def test_a_stopped_game_leads_its_players_to_the_next_activity(start, amara):
    start("pair-up")
    board = OpenPage(sign_in_by_card(amara), Game.objects.get().get_absolute_url())
    start("class-game", replaces=Lesson.objects.get().pk)
    assert 'href="/lesson/"' in board.catch_up()


@pytest.mark.parametrize(("page", "left"), [("race", 0), ("class-game", 0), ("pair-up", 1)])
def test_only_pairs_carry_on_another_day(start, teacher, page, left):
    url = start(page).url
    end_forgotten(timezone.now() + timedelta(hours=11))
    assert Lesson.objects.going().count() == 1
    end_forgotten(timezone.now() + timedelta(hours=13))
    assert Lesson.objects.going().count() == left
    assert 'class="code"' not in teacher.get(url).text


def test_a_new_year_ends_a_lesson_and_an_old_tab_starts_none(start, school):
    start("class-game")
    end_lessons_of(end_year(school, MONDAY), MONDAY)
    assert "year has ended" in start("race").text
    assert not Lesson.objects.going()
