"""Each release's migrations stay as they were, and its public names stay."""

import json
from pathlib import Path

import pytest

from tools.release_fixture import promises

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/record.json"))
pytestmark = pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)


def complaint(folder, broken, remedy):
    return (
        f"Since release {folder.name}: {'; '.join(broken)}. {remedy} Only if {folder.name} is not"
        " released yet, run `python -m tools.release_fixture --replace` instead."
    )


def test_a_released_migration_is_never_edited_or_deleted(folder):
    released = json.loads((folder / "migrations.json").read_text("utf-8"))
    today = promises.migration_checksums()

    broken = [
        f"{path} has {'changed' if path in today else 'gone'}"
        for path, checksum in released.items()
        if today.get(path) != checksum
    ]

    assert "games/migrations/0001_initial.py" in released
    assert not broken, complaint(
        folder, broken, "Sites have run these, so put them back and add a new migration."
    )


@pytest.mark.parametrize(
    ("kind", "example"),
    [
        ("commands", "serve --port"),
        ("settings", "SITE_URL"),
        ("functions", "games.rules.score, argument 2: guess"),
        ("addresses", "/card/scan/*/"),
    ],
)
def test_a_released_public_name_stays(folder, kind, example):
    released = json.loads((folder / "names.json").read_text("utf-8"))[kind]
    today = promises.names_on_offer()[kind]

    broken = [f"`{name}` has gone from the {kind}" for name in released if name not in today]

    assert example in released
    assert not broken, complaint(
        folder, broken, "People rely on these, so keep the old name working beside any new one."
    )
