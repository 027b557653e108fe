import json
import tempfile
from pathlib import Path

import pytest
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from accounts.models import User
from schools import aliases
from tests.schools.factories import make_class

SAMPLES = Path(__file__).parent / "rosters" / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
WITH_PRIVATE_COLUMNS = b"Name,Class,UPN,Password,DOB\nAda Nwosu,4B,0071,hunter22,2018-03-09\n"


@pytest.fixture
def preview(teacher, school):
    def preview(content, **fields):
        if isinstance(content, bytes):
            fields["file"] = SimpleUploadedFile("list", content)
        else:
            fields["names"] = content
        return teacher.post(f"/schools/{school.pk}/import/", fields)

    return preview


@pytest.fixture
def confirm(teacher, school):
    def confirm(page, **fields):
        fields["pupils"] = page.context["sealed"]
        return teacher.post(f"/schools/{school.pk}/import/confirm/", fields)

    return confirm


def register(school):
    return sorted(school.pupils.current().values_list("name", "school_class__name", "reference"))


@pytest.mark.parametrize("sample", EXPECTED)
def test_every_sample_imports_and_imports_again_unchanged(sample, preview, confirm, school):
    for _ in range(2):
        confirm(preview((SAMPLES / sample).read_bytes(), default_class="1A"))
    expected = [(row["name"], row["class"] or "1A", row["id"]) for row in EXPECTED[sample]]
    assert register(school) == sorted(expected)


def test_a_preview_changes_nothing_and_a_double_click_adds_nobody_twice(preview, confirm, school):
    page = preview("Sam Reed\nSam Reed", default_class="4B")
    assert register(school) == []
    confirm(page)
    assert confirm(page).url == f"/schools/{school.pk}/classes/{school.classes.get().pk}/cards/"
    assert register(school) == [("Sam Reed", "4B", "")] * 2


def test_the_preview_tells_new_changed_missing_and_skipped(preview, class_4b):
    text = "Name,Class,ID,Role\nTom Hale,4B,7,pupil\nAda Nwosu,4B,8,pupil\nJo King,4B,9,teacher"
    page = preview(text).text
    assert "1 new, 1 changed, 0 the same, 1 missing, 1 skipped." in page
    assert "Gets the ID 7." in page


def test_the_missing_are_archived_only_if_asked_and_can_come_back(preview, confirm, school, amara):
    page = preview("Tom Hale", default_class="4B")
    confirm(page)
    assert len(register(school)) == 2
    confirm(page, archive_missing="on")
    assert register(school) == [("Tom Hale", "4B", "")]
    confirm(preview("Amara Okoye", default_class="4B"))
    assert school.pupils.current().get(name="Amara Okoye") == amara


def test_a_pupil_added_since_the_preview_is_not_archived(preview, confirm, school, class_4b):
    page = preview("Tom Hale", default_class="4B")
    make_class(school, "4B", ["Ada Nwosu"])
    confirm(page, archive_missing="on")
    assert register(school) == [("Ada Nwosu", "4B", ""), ("Tom Hale", "4B", "")]


def test_only_the_first_list_may_go_without_a_class(preview, confirm, school):
    confirm(preview("Tom Hale"))
    assert register(school) == [("Tom Hale", "My class", "")]
    assert "Row 1 has no class." in preview("Ada Nwosu").text


def test_a_gap_in_the_class_column_is_asked_about_even_in_the_first_list(preview):
    assert "Row 3 has no class." in preview("Class,Name\n4B,Tom Hale\n,Ada Nwosu").text


def test_the_teacher_corrects_the_columns(preview, confirm, school):
    content = b"Ada,Nwosu,Oak\nTom,Hale,Elm\n"
    assert "not clear which column" in preview(content).text
    columns = {"map-forename": 0, "map-surname": 1, "map-class_name": 2}
    confirm(preview(content, remap="yes", **columns))
    assert register(school) == [("Ada Nwosu", "Oak", ""), ("Tom Hale", "Elm", "")]


def test_private_columns_reach_no_page_confirmation_table_or_log(preview, confirm, school, caplog):
    caplog.set_level("DEBUG")
    page = preview(WITH_PRIVATE_COLUMNS)
    carried = signing.loads(page.context["sealed"], salt=f"schools.import.{school.pk}")
    assert carried == [[["Ada Nwosu", "4B", "0071"]], []]
    confirm(page)
    kept = page.text + caplog.text
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            kept += repr(cursor.fetchall())
    assert "Ada Nwosu" in kept
    assert "hunter22" not in kept
    assert "2018-03-09" not in kept


@pytest.mark.parametrize(("megabytes", "answer"), [(4, "1 new"), (7, "This list is over 5 MB.")])
def test_a_big_upload_never_touches_the_disk(megabytes, answer, school, ann, monkeypatch):
    monkeypatch.delattr(tempfile, "_mkstemp_inner")
    client, url = Client(enforce_csrf_checks=True), f"/schools/{school.pk}/import/"
    client.force_login(ann)
    token = client.get(url).cookies["csrftoken"].value
    content = WITH_PRIVATE_COLUMNS + (b" " * 1023 + b"\n") * 1024 * megabytes
    fields = {"csrfmiddlewaretoken": token, "file": SimpleUploadedFile("list.csv", content)}
    assert answer in client.post(url, fields).text


def test_five_thousand_pupils_are_confirmed_with_an_alias_each(preview, confirm, school):
    rows = (f"Ada Nwosu,C{n % 170},id{n}" for n in range(5000))
    confirm(preview("\n".join(["Name,Class,ID", *rows])))
    users = User.objects.filter(pupil__school=school, is_pupil=True, email="")
    assert len({user.username for user in users if not user.has_usable_password()}) == 5000


def test_aliases_grow_longer_once_the_short_ones_are_taken(school, monkeypatch):
    monkeypatch.setattr(aliases, "ADJECTIVES", ["Brave"])
    monkeypatch.setattr(aliases, "ANIMALS", ["Otter"])
    make_class(school, "4B", ["Sam Reed"] * 30)
    make_class(school, "4C", ["Sam Reed"] * 30)
    assert User.objects.filter(username__regex=r"^Brave Otter \d+$").count() == 60


@pytest.mark.parametrize(
    ("content", "fields", "message"),
    [
        ("", {}, "Paste the names, or choose a file."),
        (b"", {}, "The list is empty."),
        (b"Tom Hale", {"names": "Ada Nwosu"}, "but not both"),
        ("Tom Hale", {"default_class": "x" * 51}, "Shorten it to 50."),
        ("Tom Hale", {"remap": "yes", "map-header_row": "top"}, "Enter a whole number."),
        ("Tom Hale", {"remap": "yes", "map-full_name": "4"}, "not in this file"),
        (WITH_PRIVATE_COLUMNS, {"remap": "yes", "map-full_name": "3"}, "holds private details"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(preview, content, fields, message):
    page = preview(content, **fields).text
    assert message in page
    assert "Save the class list" not in page


def test_an_altered_confirmation_changes_nothing(teacher, school):
    page = teacher.post(f"/schools/{school.pk}/import/confirm/", {"pupils": "x"}, follow=True)
    assert "nothing was changed" in page.text


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_imports_again_with_no_change(extension, teacher, school, preview):
    make_class(school, "4-1", ["=SUM(A1)", "Hale, Tom", "Zoë Berg", "Zoë Berg"])
    export = teacher.get(f"/schools/{school.pk}/pupils.{extension}").content
    assert "0 new, 0 changed, 4 the same, 0 missing" in preview(export).text
