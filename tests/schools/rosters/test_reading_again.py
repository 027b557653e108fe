"""Another encoding or other columns, from what the preview page carries."""

import pytest

from schools.rosters import (
    Mapping,
    RosterPupil,
    UnreadableRoster,
    carried_cells,
    read_again,
    read_roster,
    reading,
)
from schools.rosters.job import Job, run
from tests.schools.rosters.test_command import EXPECTED, SAMPLES

NAMES = {
    "cp1250": "Łucja Wróbel",
    "mac_roman": "François Lefèvre",
    "cp850": "Iñaki Sánchez",
    "cp1254": "Çağla Işık",
    "cp1251": "Иван Петров",
}


def run_again(roster, encoding=None):
    return run(Job(roster.layout.carried, None, encoding, is_packed=True))


@pytest.mark.parametrize(("encoding", "name"), NAMES.items())
def test_the_right_encoding_can_be_picked_after_any_wrong_ones(encoding, name):
    data = f"Name;Class\nAnn Lee;4B\n{name};4B".encode(encoding)
    roster = run(Job(data))
    assert (roster.layout.encoding, roster.layout.is_unicode) == ("cp1252", False)
    for each in ("utf-8", "cp1255", encoding):
        roster = run_again(roster, each)
    assert roster.pupils[1].name == name
    assert read_roster(data, encoding=encoding).pupils[1].name == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
def test_a_unicode_file_is_never_read_as_something_else(encoding):
    roster = read_roster("Name,Class\nZoë Marsh,4B".encode(encoding), encoding="cp1251")
    assert roster.layout.is_unicode
    assert roster.pupils[0].name == "Zoë Marsh"


def test_an_accent_far_down_a_file_counts():
    data = b"Name,Notes\n" + (b"Ann," + b"x" * 999 + b"\n") * 300 + "Zoë,".encode()
    assert run(Job(data)).pupils[-1].name == "Zoë"


def test_a_name_with_a_lost_letter_starts_unticked():
    (entry,) = read_roster("Ann Lee\nFrançois Roux".encode("mac_roman")).skipped
    assert "could not be read" in entry.reason


def test_an_encoding_that_is_not_offered_is_refused():
    with pytest.raises(UnreadableRoster, match="not one that we read"):
        read_roster(b"Zo\xeb", encoding="zlib")


@pytest.mark.parametrize("name", EXPECTED)
def test_what_is_carried_reads_as_the_file_did(name):
    roster = run(Job((SAMPLES / name).read_bytes()))
    assert run_again(roster) == roster


def test_columns_can_be_chosen_after_a_refusal():
    with pytest.raises(UnreadableRoster) as caught:
        read_roster(b"Lee,Ann\nFox,Bo")
    roster = read_again(caught.value.layout.carried, Mapping(surname=0, forename=1))
    assert roster.pupils == (RosterPupil("Ann Lee"), RosterPupil("Bo Fox"))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Password\nAnn,hunter22",
        "Name,PIN,Name,PIN\nAnn,,Bo,hunter22",
        "Name,Class\nAnn,4B\nName,Medical\nBo,hunter22",
        "Name,Class\nAnn,4B\nClass,Password\n4B,hunter22",
        "Wer,Passwort\nAnn,hunter22",
    ],
)
def test_private_cells_are_not_carried(text):
    try:
        layout = run(Job(f"{text}\n".encode())).layout
    except UnreadableRoster as error:
        layout = error.layout
    cells = repr(carried_cells.unpack(layout.carried, None))
    assert "Ann" in cells
    assert "hunter22" not in cells


def test_only_what_the_site_signed_is_unpacked():
    with pytest.raises(UnreadableRoster, match="Choose the file again"):
        read_again(run(Job("Ann Lee")).layout.carried)


def test_a_list_too_big_for_a_page_is_not_carried(monkeypatch):
    monkeypatch.setattr(reading, "MAX_CARRIED", 10)
    assert read_roster("Ann Lee").layout.carried == ""
