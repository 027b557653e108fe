import csv
import io
from zipfile import ZipFile

import pytest
from django.utils import timezone

from accounts.erasure import erase
from schools.classes import services as classes
from schools.classes.merging import merge
from schools.homework.setting import change_due_date
from schools.homework.standings import State
from schools.models import Homework, Piece
from schools.staff.services import close_school
from tests.live import OpenPage
from tests.schools.factories import browser_of
from tests.schools.homework.helpers import DAY, open_next, set_work, solve_next, states


@pytest.fixture
def work(class_4b):
    return set_work(class_4b)


def test_a_newcomer_gets_only_whole_class_work_that_is_not_yet_due(
    office, class_4b, work, amara, django_capture_on_commit_callbacks
):
    overdue = set_work(class_4b, now=work.set_at - 9 * DAY)
    for_some = set_work(class_4b, pupils=[amara])
    with django_capture_on_commit_callbacks(execute=True):
        office.add("Name,Class\nZoë Berg,4B")
    assert ["Zoë" in states(each) for each in (work, for_some, overdue)] == [True, False, False]
    assert browser_of(office.pupil("Zoë Berg").user).get("/").text.count("Find 2 codes") == 1
    assert states(work, work.set_at + 9 * DAY)["Zoë"] == State.OVERDUE  # Though never opened.
    change_due_date(homework=overdue, due_on=work.due_on, now=timezone.now())
    assert "Zoë" in states(overdue)


def test_work_stays_with_the_class_and_is_there_on_coming_back(school, work, amara, tom, teacher):
    solve_next(work, amara)
    home = OpenPage(browser_of(amara.user), "/")
    page = OpenPage(teacher, work.get_absolute_url())
    classes.move(school=school, pupils=[amara], class_name="4C")
    classes.archive(school=school, pupils=[tom], now=timezone.now())
    assert "Find 2 codes" not in home.catch_up()
    assert "0 of 0 done" in page.catch_up()
    assert states(work) == {"Amara": State.LEFT}
    classes.move(school=school, pupils=[amara], class_name="4B")
    classes.restore(school=school, pupils=[tom])
    assert states(work) == {"Amara": State.STARTED, "Tom": State.NOT_STARTED}


def test_merging_adds_up_the_work_of_both_records(class_4b, work, amara, tom, ann):
    his_alone = set_work(class_4b, pupils=[tom])
    for pupil in (amara, tom, tom):
        solve_next(work, pupil)
    merge(kept=amara, other=tom, details_of=amara, by=ann, now=timezone.now())
    assert (states(work), states(his_alone)) == ({"Amara": "done"}, {"Amara": "not_started"})
    assert Piece.objects.filter(user=amara.user).count() == 3


def test_erasing_a_pupil_and_closing_the_school_leave_nothing(
    school, class_4b, amara, tom, teacher
):
    work = set_work(class_4b, kind=Homework.Kind.GAMES)
    open_next(work, amara)
    open_next(work, tom)
    page = OpenPage(teacher, work.get_absolute_url())
    erase(user=amara.user, now=timezone.now())
    assert "Amara" not in page.catch_up()
    assert Piece.objects.get().user == tom.user
    close_school(school=school, now=timezone.now())
    assert not Homework.objects.exists()


def test_undoing_an_import_keeps_a_pupil_who_has_done_work(office, school):
    office.add("Name,Class\nDi Fox,5A\nEd Gray,5A\nJo Wu,6A")
    di = office.pupil("Di Fox")
    solve_next(set_work(di.school_class), di)
    set_work(office.pupil("Jo Wu").school_class)
    office.undo()
    assert [(each.name, bool(each.archived_at)) for each in school.pupils.all()] == [
        ("Di Fox", True)
    ]
    assert Homework.objects.get().pieces.count() == 1


def test_a_new_year_leaves_work_with_the_old_class(office, work, amara, teacher):
    solve_next(work, amara)
    office.save(office.new_year({"4B": "5B"}))
    assert "Find 2 codes" not in browser_of(amara.user).get("/").text
    assert states(work) == {"Amara": State.STARTED, "Tom": State.NOT_STARTED}
    assert work.get_absolute_url() in teacher.get(work.school_class.get_absolute_url()).text
    assert "has ended" in teacher.post(f"{work.get_absolute_url()}withdraw/", follow=True).text

    set_work(office.pupil("Tom Hale").school_class)
    assert "has had homework" in teacher.get(f"{office.url}import/undo/", follow=True).text


def test_the_schools_export_has_the_work_but_no_answer_still_sought(school, work, amara, teacher):
    solved = solve_next(work, amara)
    open_next(work, amara)
    archive = ZipFile(io.BytesIO(teacher.post(f"/schools/{school.pk}/export/").content))

    def column(sheet, heading):
        rows = csv.DictReader(io.StringIO(archive.read(f"{sheet}.csv").decode("utf-8-sig")))
        return [row[heading] for row in rows]

    assert column("homework", "State") == ["Started", "Not started"]
    assert column("homework-pieces", "Code") == [solved.puzzle["secret"], ""]
