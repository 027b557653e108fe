from datetime import timedelta

import pytest

from accounts.export import everything_about
from games.review.services import make_queued_reviews
from schools.classes import services as classes
from schools.years.forms import moved_up
from tests.games_played import MONDAY, fresh, new_game, play
from tests.schools.factories import is_signed_in, make_class, sign_in_by_card
from tests.schools.imports.pages import everything_in

MOVES = {"4B": "5B", "5B": "6B", "6B": None}


@pytest.fixture(autouse=True)
def older_classes(school, class_4b):
    make_class(school, "5B", ["Di Fox", "Ed Gray"])
    make_class(school, "6B", ["Zoë Berg"])


def classes_of(office):
    return {name: class_name for name, class_name, _id in office.register()}


def games_counted(teacher, school_class):
    rows = teacher.get(f"{school_class.get_absolute_url()}progress/").context["rows"]
    return {row.label: len(row.games) for row, _figures in rows}


@pytest.mark.parametrize(
    ("name", "suggested"),
    [
        ("4A", "5A"),
        ("Year 4, Class 1", "Year 5, Class 1"),
        ("09b", "10b"),
        ("4-1", "5-1"),
        ("Oak", "Oak"),
        ("Oak 2026-27", "Oak 2027-28"),
    ],
)
def test_the_suggested_name_is_a_year_on(name, suggested):
    assert moved_up(name) == suggested


def test_each_class_moves_up_or_leaves_once_and_cards_go_on_working(office, school, amara):
    tablet = sign_in_by_card(office.pupil("Zoë Berg"))
    page = office.new_year(MOVES)
    assert "6B leaves: 1 pupil is archived." in page.text
    assert classes_of(office)["Amara Okoye"] == "4B"
    for _press in range(2):
        assert office.save(page).url == office.url
    assert classes_of(office) == {
        "Amara Okoye": "5B",
        "Tom Hale": "5B",
        "Di Fox": "6B",
        "Ed Gray": "6B",
    }
    assert [each.name for each, _ in office.client.get(office.url).context["classes"]] == [
        "5B",
        "6B",
    ]
    assert is_signed_in(sign_in_by_card(amara))
    assert not is_signed_in(tablet)
    assert everything_about(amara.user)["pupil"]["past_classes"] == ["4B"]


def test_classes_can_swap_names_keep_them_or_join(office):
    page = office.new_year({"4B": "5B", "5B": "4B", "6B": "4b"})
    assert "It joins another class of that name." in page.text
    office.save(page)
    assert [name.upper() for name in classes_of(office).values()] == ["5B", "4B", "4B", "5B", "4B"]
    assert office.school.classes.current().count() == 2


def test_a_class_needs_a_name_unless_it_leaves(office):
    assert "4B becomes: Type its new name" in office.new_year(MOVES | {"4B": ""}).text


def test_a_second_teachers_page_does_not_move_everyone_again(office):
    first, second = office.new_year(MOVES), office.new_year(MOVES)
    office.save(first)
    assert "The classes have changed" in office.client.get(office.save(second).url).text
    assert classes_of(office)["Amara Okoye"] == "5B"


def test_lessons_and_progress_stay_under_last_years_class(
    office, teacher, class_4b, amara, tom, start_lesson, time_machine
):
    def play_a_game(now):
        play(new_game(amara.user, tom.user, now=now), "9053", "4271", now=now)
        make_queued_reviews(now)

    play_a_game(MONDAY)
    lesson = start_lesson(class_4b)
    time_machine.move_to(MONDAY + timedelta(hours=1))
    page = office.new_year(MOVES)
    assert "1 game in a lesson is not finished." in page.text
    office.save(page)
    assert fresh(lesson.pairings.get().game).is_over
    for hours in (2, 3):
        play_a_game(MONDAY + timedelta(hours=hours))
    this_year = office.pupil("Tom Hale").school_class
    last_year = games_counted(teacher, class_4b)
    assert last_year == {"Amara Okoye": 1, "Tom Hale": 1}
    assert games_counted(teacher, this_year) == {"Amara Okoye": 2, "Tom Hale": 2}
    assert lesson.get_absolute_url() in teacher.get(class_4b.get_absolute_url()).text
    assert not this_year.lessons.exists()
    assert class_4b.get_absolute_url() in teacher.get(f"{office.url}past-years/").text


def test_new_lists_are_compared_with_the_classes_as_they_will_be(office, school, class_4b, tom):
    before = everything_in(school)
    page = office.new_year(MOVES, "Name,Class\nAmara Okoye,5B\nZoë Berg,6B\nDi Fox,6B\nBo Li,4B")
    office.save(page, who_1=office.pupil("Zoë Berg").pk, leaver=tom.pk)
    assert classes_of(office) == {
        "Amara Okoye": "5B",
        "Bo Li": "4B",
        "Di Fox": "6B",
        "Ed Gray": "6B",
        "Zoë Berg": "6B",
    }
    assert office.pupil("Tom Hale").school_class == class_4b
    office.undo()
    assert everything_in(school) == before


def test_undo_finds_a_class_for_those_moved_or_restored_since(office, school, amara):
    before = everything_in(school)
    office.save(office.new_year(MOVES))
    classes.move(school=school, pupils=[amara], class_name="4B")
    classes.restore(school=school, pupils=[office.pupil("Zoë Berg")], class_name="5B")
    office.undo()
    assert everything_in(school) == before


def test_a_year_that_has_had_a_lesson_cannot_be_undone(office, start_lesson):
    office.save(office.new_year(MOVES))
    start_lesson(office.pupil("Tom Hale").school_class)
    assert "no longer be undone" in office.client.get(f"{office.url}import/undo/", follow=True).text


def test_a_leaver_stays_in_last_years_class_until_given_one_of_this_years(office, teacher):
    office.save(office.new_year(MOVES))
    zoe = office.pupil("Zoë Berg")
    teacher.post(zoe.get_absolute_url(), {"name": "Zoë Berg", "class_name": "6B"})
    url, fields = zoe.school_class.get_absolute_url(), {"action": "restore", "pupils": zoe.pk}
    assert "That class has ended." in teacher.post(url, fields).text
    teacher.post(url, fields | {"class_name": "6B"})
    assert office.pupil("Zoë Berg").school_class == office.pupil("Di Fox").school_class
