from datetime import UTC, date, datetime

import pytest

from schools.homework import setting
from schools.homework.standings import State
from schools.models import Homework, Piece
from schools.settings.services import close_days
from tests.games_played import MONDAY
from tests.live import OpenPage
from tests.schools.factories import browser_of, make_class, make_school
from tests.schools.homework.helpers import open_next, set_work, solve_next, states
from tools.drills.posts import Forms


def form_at(teacher, school_class, query=""):
    url = f"{school_class.get_absolute_url()}homework/new/"
    return url, Forms(teacher.get(url + query).text).found[-1].values


def test_a_link_fills_in_the_form_and_setting_makes_no_puzzle(teacher, class_4b, amara):
    home = OpenPage(browser_of(amara.user), "/")
    url, values = form_at(teacher, class_4b, "?kind=crack&variant=four_pictures&level=2&count=5")
    teacher.post(url, values)
    work = Homework.objects.get()
    assert (work.variant, work.level, work.count, work.for_whole_class) == (
        *("four_pictures", 2, 5, True),
    )
    assert not Piece.objects.exists()
    assert "Find 5 codes" in home.catch_up()


def test_a_mistyped_link_leaves_the_usual_choices(teacher, class_4b):
    assert (
        teacher.post(*form_at(teacher, class_4b, "?kind=chess&level=9&count=0")).status_code == 302
    )
    assert Homework.objects.values_list("kind", "level", "count").get() == ("crack", 1, 3)


def test_work_for_some_pupils_is_not_for_the_rest(teacher, class_4b, amara, tom):
    url, values = form_at(teacher, class_4b)
    teacher.post(url, values | {"pupils": [amara.pk]})
    work, toms = Homework.objects.get(), browser_of(tom.user)
    assert states(work) == {"Amara": State.NOT_STARTED}
    assert "Homework" not in toms.get("/").text
    assert "do not have to do" in toms.post(f"/homework/{work.pk}/next/", follow=True).text


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"due_on": "2020-01-01"}, "That day has passed."),
        ({"due_on": "9999-12-31"}, "more than a year away"),
        ({"count": "11"}, "less than or equal to 10"),
        ({"pupils": []}, "Tick at least one pupil."),
        ({"pupils": ["999999"]}, "The class has changed"),
    ],
)
def test_bad_terms_are_refused(teacher, class_4b, change, told):
    url, values = form_at(teacher, class_4b)
    assert told in teacher.post(url, values | change).text
    assert not Homework.objects.exists()


def test_the_day_ends_at_the_schools_midnight(ann):
    kea = make_class(make_school(ann, time_zone="Pacific/Auckland"), "Kea", ["Ana Rua", "Bo Li"])
    ana, bo = kea.pupils.all()
    last_minute, midnight = (datetime(2027, 3, 1, *at, tzinfo=UTC) for at in [(10, 59), (11, 0)])
    work = set_work(kea, count=1, due_on=date(2027, 3, 1), now=last_minute)
    solve_next(work, ana, last_minute)
    assert states(work, last_minute) == {"Ana": State.DONE, "Bo": State.NOT_STARTED}
    assert states(work, midnight) == {"Ana": State.DONE, "Bo": State.OVERDUE}
    solve_next(work, bo, midnight)
    assert states(work, midnight)["Bo"] == State.DONE_LATE
    setting.change_due_date(homework=work, due_on=date(2027, 3, 2), now=midnight)
    assert states(work, midnight)["Bo"] == State.DONE


def test_the_usual_date_skips_a_holiday_and_one_in_it_is_pointed_out(ann, class_4b, time_machine):
    time_machine.move_to(MONDAY)
    school, work, teacher = class_4b.school, set_work(class_4b), browser_of(ann)
    assert setting.usual_due_date(school, MONDAY) == work.due_on == date(2027, 1, 11)
    assert "The school is closed" not in teacher.get(work.get_absolute_url()).text
    friday = date(2027, 1, 15)
    close_days(school=school, first_day=work.due_on, last_day=friday, reason="", now=MONDAY)
    assert setting.usual_due_date(school, MONDAY) == date(2027, 1, 18)
    assert "The school is closed on the day" in teacher.get(work.get_absolute_url()).text


def test_withdrawn_work_takes_no_answer_until_it_is_put_back(teacher, class_4b, amara):
    work, hers = set_work(class_4b), browser_of(amara.user)
    piece, home = open_next(work, amara), OpenPage(hers, "/")
    answer = piece.get_absolute_url(), {"answer": piece.puzzle["secret"]}
    teacher.post(f"{work.get_absolute_url()}withdraw/")
    assert "Find 2 codes" not in home.catch_up()
    assert "do not have to do" in hers.post(*answer, follow=True).text
    teacher.post(f"{work.get_absolute_url()}put-back/")
    assert "You cracked it!" in hers.post(*answer).text


def test_work_for_some_can_be_given_to_more_of_the_class(teacher, school, class_4b, amara, tom):
    work, home = set_work(class_4b, pupils=[amara]), OpenPage(browser_of(tom.user), "/")
    zoe, give = (
        make_class(school, "5C", ["Zoë Berg"]).pupils.get(),
        f"{work.get_absolute_url()}give/",
    )
    assert teacher.get(work.get_absolute_url()).context["without"] == {tom.pk: "Tom Hale"}
    assert "Tick at least one" in teacher.post(give, follow=True).text
    assert "class has changed" in teacher.post(give, {"pupils": [zoe.pk]}, follow=True).text
    assert give not in teacher.post(give, {"pupils": [tom.pk]}, follow=True).text
    assert list(states(work)) == ["Amara", "Tom"]
    assert "Find 2 codes" in home.catch_up()
