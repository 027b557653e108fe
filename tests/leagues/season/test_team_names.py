import re

import pytest
from django.core.exceptions import PermissionDenied

from core.errors import Refused
from games.models import Side
from leagues.models import Act, League, Team
from leagues.season import lineups
from ops.worker import run_jobs
from schools.classes.services import edit_pupil
from schools.leagues import team_names, teams
from schools.models import School
from tests import seasons
from tests.schools.factories import make_class
from tests.schools.imports.pages import Office
from tests.seasons import at


def rename(entry, name, by):
    lineups.rename(entry=entry, name=name, by=by, reason="", now=at(1))


def entry_of(league, school):
    return league.entries.filter(school=school.organisation_id).order_by("pk").first()


def name_of(entry):
    return Team.objects.get(pk=entry.team_id).name


def is_in_a_game(name):
    return Side.objects.filter(team_name=name).exists()


def is_ready_made(name):
    return name.partition(" ")[2] in team_names.HERDS


@pytest.mark.parametrize("name", ["Amara and Tom", "Priyas Pirates", "TeamNoah", "WEBB 4 EVER"])
def test_a_team_cannot_be_named_after_any_pupil_of_its_school(derby, oak, ann, name):
    with pytest.raises(Refused, match="A pupil here has that name"):
        rename(entry_of(derby, oak), name, ann)


def test_everyday_words_are_allowed_unless_they_point_at_a_child(oak):
    pupils = ["Robin Fox", "Ava King", "Star Green", "Hunter Allen", "Storm Brooks"]
    make_class(oak, "6A", pupils)
    allowed = ["Red Foxes", "The Kings", "Year 4 Stars", "Green Dragons", "The Challengers"]
    allowed += ["Kings of Code", "The Robins 2", "Storm Hunters!"]
    refused = ["Robins Rockets", "Robin's", "Team King", "Green's Gang", "Green and Co"]
    refused += ["Team Green", "Star Green Dragons", "Storm Brooks", "The Allens", "Hunter Kings"]
    names = [*allowed, *refused]
    assert [
        name for name in names if team_names.pupil_named_in(oak.organisation_id, [name])
    ] == refused


def test_nor_while_the_teams_are_being_made(oak, ann):
    league = seasons.school_draft(oak, ann)
    change = {"entry_id": entry_of(league, oak).pk, "name": "Toms Tigers", "joining": {}}
    with pytest.raises(Refused, match="leave out “Tom”"):
        teams.save_team(league=league, school=oak, **change, by=ann, now=at(0))


def test_a_ready_made_name_is_allowed_whoever_is_at_the_school(derby, elm, ben):
    Team.objects.filter(name="Swift Wrens").update(name="Others")
    rename(entry_of(derby, elm), "Swift Wrens", ben)
    assert is_in_a_game("Swift Wrens")


def test_a_teacher_cannot_probe_for_another_schools_pupils(derby, oak, elm, ann):
    rename(entry_of(derby, oak), "Zofia", ann)
    assert name_of(entry_of(derby, oak)) == "Zofia"
    for name in ("Yusuf", "Nobody"):
        with pytest.raises(Refused, match="Choose one of the names in the list"):
            rename(entry_of(derby, elm), name, ann)


def test_the_host_gives_a_visitors_team_a_ready_made_name(client, derby, elm, ann, ben):
    entry = entry_of(derby, elm)
    rename(entry, "Rude Words", ben)
    client.force_login(ann)
    url = f"{entry.get_absolute_url()}rename/"
    assert url in client.get(entry.get_absolute_url()).text
    page = client.get(url).text
    offered = re.findall(r'<option value="([^"]+)"', page)

    assert client.post(url, {"name": offered[3]}).status_code == 302

    assert (name_of(entry), is_in_a_game(offered[3])) == (offered[3], True)
    assert not is_in_a_game("Rude Words")
    assert [pupil for pupil in elm.pupils.all() if pupil.name in page] == []


def test_a_visitor_cannot_rename_the_hosts_team(client, derby, oak, ben):
    entry = entry_of(derby, oak)
    client.force_login(ben)
    assert client.get(f"{entry.get_absolute_url()}rename/").status_code == 403
    with pytest.raises(PermissionDenied):
        rename(entry, "Swift Wrens", ben)


def test_a_team_loses_a_name_that_a_pupil_is_given_later(derby, oak, ann):
    entry, other = derby.entries.filter(school=oak.organisation_id)
    rename(entry, "Bilals Best", ann)
    rename(other, "Number Crunchers", ann)

    edit_pupil(pupil=oak.pupils.first(), name="Bilal Obi", class_name="4 Hazel", reference="")

    assert is_ready_made(name_of(entry))
    assert (is_in_a_game("Bilals Best"), is_in_a_game(name_of(entry))) == (False, True)
    assert name_of(other) == "Number Crunchers"
    assert derby.log.filter(act=Act.RENAME, by=None).get().entry == entry


def test_the_worker_clears_names_from_before_an_upgrade_even_in_a_closed_league(derby, oak):
    named, renamed_since = derby.entries.filter(school=oak.organisation_id)
    kept = name_of(renamed_since)
    Team.objects.filter(pk=named.team_id).update(name="Amara and Tom")
    Side.objects.filter(team_name=kept).update(team_name="Priya and Noah")
    League.objects.update(state=League.State.CLOSED)
    School.objects.update(team_names_are_due=True)

    run_jobs(lambda: at(1))

    assert is_ready_made(name_of(named))
    assert (name_of(renamed_since), is_in_a_game(kept)) == (kept, True)
    assert not is_in_a_game("Priya and Noah")
    assert not School.objects.filter(team_names_are_due=True).exists()


def test_a_team_loses_the_name_of_a_pupil_who_is_imported_later(client, derby, oak, ann):
    entry = entry_of(derby, oak)
    rename(entry, "Bilals Best", ann)
    client.force_login(ann)

    Office(client, oak).add("Name,Class\nBilal Khan,6 Ash")

    assert is_ready_made(name_of(entry))
