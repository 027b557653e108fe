"""Names that differ only in case are one name, whichever database holds them."""

from importlib import import_module

import pytest
from django.apps import apps

from core.errors import Refused
from leagues.models import Team
from lobby.challenges.teams import find_team
from tests.matches_played import new_team

TWINS = [("Élan", "élan"), ("Élan", "E\u0301LAN"), ("Straße", "STRASSE"), ("Σοφοί", "ΣΟΦΟΊ")]


@pytest.mark.parametrize(("name", "twin"), TWINS)
def test_a_name_in_another_case_is_taken_and_finds_the_team(ann, ben, name, twin):
    team = new_team(name, ann)
    with pytest.raises(Refused, match="There is already a team called"):
        new_team(twin, ben)
    assert find_team(twin) == team


def test_an_accent_makes_another_name(ann, ben):
    accented, plain = new_team("Élan", ann), new_team("Elan", ben)
    assert (find_team("élan"), find_team("elan")) == (accented, plain)


def test_upgrading_numbers_the_younger_of_two_teams_with_one_name(ann, now):
    names = ["Élan", "élan", "élan (2)", "ÉLAN", "É" * 60, "é" * 60]
    teams = Team.objects.bulk_create(
        Team(name=name, name_key=f"old {number}", captain=ann, created_at=now)
        for number, name in enumerate(names)
    )
    import_module("leagues.migrations.0003_team_names_and_departures").key_team_names(apps, None)
    expected = ["Élan", "élan (3)", "élan (2)", "ÉLAN (4)", "É" * 60, "é" * 56 + " (2)"]
    assert [team.name for team in Team.objects.order_by("pk")] == expected
    assert [find_team(name) for name in expected] == teams
