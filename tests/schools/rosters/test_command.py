import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name, capsys):
    call_command("read_roster", str(SAMPLES / name))
    assert json.loads(capsys.readouterr().out) == EXPECTED[name]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match="nowhere"):
        call_command("read_roster", str(tmp_path / "nowhere"))
