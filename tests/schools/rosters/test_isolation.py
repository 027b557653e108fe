"""The child process and its limits. `tools/benchmarks/roster.py` times the real awkward files."""

import sys
import threading

import psutil
import pytest

from schools.rosters import RosterPupil, UnreadableRoster, isolation, read_roster, to_xlsx

PUPILS = (RosterPupil("Zoë Marsh", "4B", "a1"),)
WORKBOOK = to_xlsx(PUPILS)


@pytest.fixture
def child_runs(monkeypatch):
    return lambda code: monkeypatch.setattr(isolation, "COMMAND", [sys.executable, "-c", code])


def assert_stopped():
    before = set(psutil.Process().children())
    with pytest.raises(UnreadableRoster, match="too long or too much memory"):
        read_roster(WORKBOOK + bytes(1_000_000))  # More than a pipe holds.
    assert set(psutil.Process().children()) <= before


def test_a_child_that_takes_too_long_is_stopped(child_runs, monkeypatch):
    monkeypatch.setattr(isolation, "MOST_SECONDS", 0.1)
    child_runs("import time; time.sleep(30)")
    assert_stopped()


def test_a_child_that_grows_too_big_is_stopped_where_the_system_sets_no_limit(
    child_runs, monkeypatch
):
    monkeypatch.setattr(isolation, "MOST_BYTES", 40_000_000)
    child_runs("import time; held = b'x' * 50_000_000; time.sleep(30)")
    assert_stopped()


def test_a_child_that_dies_is_a_refusal_and_frees_its_place(child_runs):
    child_runs("raise SystemExit(1)")
    for _ in range(3):
        assert_stopped()


def test_with_every_place_taken_a_file_is_turned_away_but_a_short_list_is_read(monkeypatch):
    monkeypatch.setattr(isolation, "PLACES", threading.Semaphore(0))
    with pytest.raises(UnreadableRoster, match="Other lists are being read"):
        read_roster(WORKBOOK)
    assert read_roster("Ann Lee").pupils == (RosterPupil("Ann Lee"),)


def test_a_refusal_comes_back_with_its_row_and_layout():
    with pytest.raises(UnreadableRoster, match=r"^Row 1: It is not clear") as caught:
        read_roster("Lee,Ann\n" * 1000)
    assert caught.value.row == 1
    assert len(caught.value.layout.columns) == 2


def test_the_child_runs_from_any_folder(tmp_path, monkeypatch):
    (tmp_path / "csv.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert read_roster(WORKBOOK).pupils == PUPILS
