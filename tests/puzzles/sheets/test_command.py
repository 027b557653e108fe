import json
from pathlib import Path

import pytest
from django.core.management import execute_from_command_line

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


def run(*arguments):
    try:
        execute_from_command_line(["manage.py", "check_sheet", *map(str, arguments)])
    except SystemExit as stop:
        return stop.code
    return 0


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items())
def test_samples(name, expected, capsys):
    status = run(SAMPLES / name, "--secret", expected["secret"], "--json")
    printed = json.loads(capsys.readouterr().out)
    assert (printed["turns"], printed["wrong"]) == (expected["turns"], expected["wrong"])
    assert status == (1 if expected["wrong"] else 0)


def test_prints_the_verdict_in_words(capsys):
    assert run(SAMPLES / "short-form.txt") == 0
    assert "If the clues are right, the secret is 4271." in capsys.readouterr().out


def test_an_unreadable_line_exits_2(tmp_path, capsys):
    (tmp_path / "sheet").write_text("1234 1B\n5678 ??")
    assert run(tmp_path / "sheet") == 2
    assert "Line 2" in capsys.readouterr().err


def test_a_missing_file_exits_2(tmp_path):
    assert run(tmp_path / "missing") == 2
