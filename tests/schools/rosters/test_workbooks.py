import io
import re
import zipfile

import openpyxl
import pytest

from schools.rosters import Mapping, RosterPupil, UnreadableRoster, read_roster


def workbook(number_format="General", **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        sheet["B2"].number_format = number_format
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def archive(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("shown", "expected"), [("General", "42"), ("00000", "00042"), ('"S"000', "S042")]
)
def test_a_numeric_id_is_read_as_it_is_shown(shown, expected):
    data = workbook(shown, Pupils=[["Name", "ID"], ["Ann", 42.0]])
    assert read_roster(data).pupils == (RosterPupil("Ann", "", expected),)


def test_each_sheet_is_a_class_and_other_sheets_are_reported():
    data = workbook(
        Notes=[["Read me"]],
        Staff=[["Name"], ["Pat"]],
        Oak=[["Name"], ["Ann"]],
        Elm=[["Name"], ["Ben"]],
    )
    roster = read_roster(data)
    assert roster.pupils == (RosterPupil("Ann", "Oak"), RosterPupil("Ben", "Elm"))
    assert [each.sheet for each in roster.skipped] == ["Notes", "Staff"]
    assert read_roster(data, roster.layout.mapping).pupils == roster.pupils
    assert read_roster(data, Mapping(1, full_name=0, sheet="Elm")).pupils == (RosterPupil("Ben"),)


@pytest.mark.parametrize("claim", [b"A1:A1", b"A1:XFD1048576"])
def test_a_sheets_claimed_size_is_ignored(claim):
    with zipfile.ZipFile(io.BytesIO(workbook(Oak=[["Name", "ID"], ["Ann", 1]]))) as honest:
        members = {
            name: re.sub(rb'(?<=dimension ref=")[^"]+', claim, honest.read(name))
            for name in honest.namelist()
        }
    assert read_roster(archive(members)).pupils == (RosterPupil("Ann", "", "1"),)


def test_over_fifty_megabytes_unpacked_is_refused():
    with pytest.raises(UnreadableRoster, match="over 50 MB"):
        read_roster(archive({"xl/sharedStrings.xml": bytes(50 * 1024 * 1024 + 1)}))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0", "old Excel"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "has a password"),
        (archive({"content.xml": ""}), "OpenDocument"),
        (archive({"users.csv": ""}), "a zip file"),
        (b"<html><table>", "web page"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x00\x01\x02", "not text"),
        (b"\n \n", "empty"),
    ],
    ids=range(9),
)
def test_other_files_are_named_for_what_they_are(data, message):
    with pytest.raises(UnreadableRoster, match=message):
        read_roster(data)
