from functools import partial

import pytest

from core.errors import Refused
from leagues.season import entries
from schools.classes.services import archive
from schools.leagues import guest_schools, teams
from schools.leagues.overview import overview_of
from tests import seasons
from tests.forms import form_on
from tests.races import at_once
from tests.schools.factories import browser_of, make_class
from tests.seasons import BEFORE, at


@pytest.fixture
def ours(empty, olga, ann, oak):
    """Oak has accepted, and has no teams."""
    invitation = guest_schools.invite(league=empty, by=olga, now=BEFORE)
    guest_schools.accept(invitation=invitation, school=oak, by=ann, now=BEFORE)
    return f"/schools/{oak.pk}/leagues/{empty.pk}/"


def ticks(school, *first_names, seen_in=0):
    return [f"{school.pupils.get(name__startswith=name).pk}-{seen_in}" for name in first_names]


def lineups(league):
    return [
        {each.pupil.name.split()[0] for each in entry.players} for entry in league.entries.all()
    ]


def pick(league, school, teacher, pupils):
    joining = dict.fromkeys(each.pk for each in pupils)
    return teams.save_team(league=league, school=school, joining=joining, by=teacher, now=BEFORE)


def test_a_teacher_ticks_pupils_from_any_classes(ours, empty, ann, oak):
    make_class(oak, "4 Birch", ["Ada Ng", "Bo Li"])

    browser_of(ann).post(f"{ours}pick/", {"pupils": ticks(oak, "Tom", "Ada"), "name": "Owls"})

    assert (str(empty.entries.get()), lineups(empty)) == ("Owls", [{"Tom", "Ada"}])


@pytest.mark.parametrize(
    ("names", "team", "message"),
    [
        (["Tom"], "Owls", "You have ticked 1."),
        (["Tom", "Noah"], "Toms Tigers", "leave out “Tom”"),
        (["Tom", "Noah"], "FOXES", "Another team here is called FOXES"),
    ],
)
def test_a_refusal_keeps_the_ticks_and_the_name(ours, empty, ann, oak, names, team, message):
    client = browser_of(ann)
    client.post(f"{ours}pick/", {"pupils": ticks(oak, "Amara", "Priya"), "name": "Foxes"})

    answer = client.post(f"{ours}pick/", {"pupils": ticks(oak, *names), "name": team})

    assert (answer.status_code, empty.entries.count()) == (422, 1)
    assert message in answer.text
    assert f'value="{team}"' in answer.text
    assert all(f'value="{tick}" checked' in answer.text for tick in ticks(oak, *names))


def test_an_old_tab_takes_nobody_from_a_colleagues_team(ours, empty, ann, oak):
    browser_of(ann).post(f"{ours}pick/", {"pupils": ticks(oak, "Tom", "Noah"), "name": "Owls"})

    answer = browser_of(ann).post(f"{ours}pick/", {"pupils": ticks(oak, "Tom", "Amara")})

    assert "Tom Reed is in Owls now" in answer.text
    assert lineups(empty) == [{"Tom", "Noah"}]


def test_another_schools_pupil_cannot_be_ticked(ours, empty, ann, oak, elm):
    chosen = ticks(oak, "Tom") + ticks(elm, "Zofia")

    answer = browser_of(ann).post(f"{ours}pick/", {"pupils": chosen})

    assert (answer.status_code, lineups(empty), "Zofia" in answer.text) == (422, [], False)


def test_changing_a_team_moves_pupils_and_a_team_left_empty_goes(ours, empty, ann, oak):
    client = browser_of(ann)
    for pair in (("Tom", "Noah"), ("Amara", "Priya")):
        client.post(f"{ours}pick/", {"pupils": ticks(oak, *pair)})
    one, two = empty.entries.all()
    path, fields = form_on(client, f"{ours}teams/{one.pk}/", "pupils")
    chosen = ticks(oak, "Tom", seen_in=one.pk) + ticks(oak, "Amara", "Priya", seen_in=two.pk)

    client.post(path, fields | {"pupils": chosen})

    assert lineups(empty) == [{"Tom", "Amara", "Priya"}]


def test_lessons_are_asked_about_only_once_several_classes_play(ours, empty, ann, oak):
    client, birch = browser_of(ann), make_class(oak, "4 Birch", ["Ada Ng", "Bo Li"])
    hazel = oak.classes.get(name="4 Hazel")
    client.post(f"{ours}split/", {"classes": [hazel.pk], "size": 2})
    assert "share a lesson" not in client.get(ours).text
    client.post(f"{ours}split/", {"classes": [birch.pk], "size": 2})
    path, fields = form_on(client, ours, f"lesson-{birch.pk}")

    client.post(path, fields | {f"lesson-{birch.pk}": "A", f"lesson-{hazel.pk}": "A"})

    assert [each.lesson for each in empty.entries.all()] == [f"{oak.pk}:A"] * 3


def test_a_school_is_ready_when_it_says_so_and_while_its_teams_are_whole(draft, ann, oak):
    def readiness():
        return [(e.school.name, e.teams, e.is_ready) for e in overview_of(draft, BEFORE).entered]

    browser_of(ann).post(f"/schools/{oak.pk}/leagues/{draft.pk}/ready/", {"ready": ""})
    assert readiness() == [("Elm Juniors", 2, False), ("Oak Primary", 2, True)]

    archive(school=oak, pupils=[oak.pupils.first()], now=BEFORE)
    assert readiness()[1] == ("Oak Primary", 2, False)


def test_the_limit_holds_for_picking_and_for_splitting(ours, empty, olga, ann, oak):
    browser_of(olga).post(f"/leagues/{empty.pk}/organise/schools/limit/", {"most": 1})
    with pytest.raises(Refused, match=r"2 teams from one school. The limit here is 1"):
        seasons.make_teams(empty, oak, ann)
    client = browser_of(ann)

    client.post(f"{ours}pick/", {"pupils": ticks(oak, "Tom", "Noah")})
    answer = client.post(f"{ours}pick/", {"pupils": ticks(oak, "Amara", "Priya")})

    assert "The limit here is 1" in answer.text
    assert empty.entries.count() == 1


def test_the_limit_cannot_go_below_what_a_school_has_entered(draft, olga):
    with pytest.raises(Refused, match="Elm Juniors; Oak Primary"):
        guest_schools.set_limit(league=draft, most=1, by=olga)


def test_a_withdrawn_team_cannot_come_back_once_its_place_is_taken(cup, olga, ann, oak):
    guest_schools.set_limit(league=cup, most=2, by=olga)
    gone = cup.entries.filter(school=oak.organisation).first()
    entries.withdraw(entry=gone, by=olga, reason="Ill", now=at(0))
    pick(cup, oak, ann, make_class(oak, "4 Birch", ["Ada Ng", "Bo Li"]).pupils.all())

    with pytest.raises(Refused, match="The limit here is 2"):
        entries.reinstate(entry=gone, by=olga, reason="Well", now=at(1))


def test_only_one_teacher_gets_the_last_place(transactional_db, ours, empty, olga, ann, oak):
    guest_schools.set_limit(league=empty, most=1, by=olga)
    pupils = list(oak.pupils.all())

    results = at_once(*(partial(pick, empty, oak, ann, two) for two in (pupils[:2], pupils[2:])))

    assert sorted(type(each).__name__ for each in results) == ["Entry", "Refused"]
    assert empty.entries.count() == 1
