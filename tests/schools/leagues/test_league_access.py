"""Every address of a league's schools, found by walking the URL table, for each role."""

import re

import pytest
from django.test import Client

from leagues.setup import drafts
from schools.leagues import announcements, guest_schools, urls
from tests.factories import UserFactory
from tests.schools.factories import browser_of, make_school
from tests.seasons import at
from tests.test_access_policies import walk

ROUTES = [route for route, _ in walk(urls.urlpatterns) if "league_id" in route]
ORGANISERS = [route for route in ROUTES if route.startswith("/leagues/")]
TEACHERS = [route for route in ROUTES if route not in ORGANISERS]
READ_BY_TEACHERS = "/leagues/<slug:league_id>/organise/announcements/"


@pytest.fixture
def ids(cup, olga, oak):
    announcements.announce(league=cup, text="Hello", by=olga, now=at(0))
    return {
        "league_id": cup.pk,
        "school_id": oak.pk,
        "entry_id": cup.entries.filter(school=oak.organisation).first().pk,
        "invitation_id": guest_schools.invite(league=cup, by=olga, now=at(0)).pk,
        "announcement_id": cup.announcements.get().pk,
    }


def url_for(route, ids):
    return re.sub(r"<\w+:(\w+)>", lambda part: str(ids[part[1]]), route)


def statuses(client, routes, ids):
    paths = [url_for(route, ids) for route in routes]
    return {send(path).status_code for path in paths for send in (client.get, client.post)}


def test_each_role_reaches_only_its_own_pages(ids, olga, ann, ben, oak):
    stranger = make_school(UserFactory(), "Ash School").teachers.get()
    root = UserFactory(is_staff=True, is_superuser=True)
    for user in (stranger, root):
        assert statuses(browser_of(user), ROUTES, ids) == {404}
    assert statuses(browser_of(oak.pupils.first().user), ROUTES, ids) == {403}
    assert all("/login/" in Client().post(url_for(route, ids)).url for route in ROUTES)
    for user in (olga, ben):
        assert statuses(browser_of(user), TEACHERS, ids) == {404}

    teacher, path = browser_of(ann), url_for(READ_BY_TEACHERS, ids)
    assert statuses(teacher, set(ORGANISERS) - {READ_BY_TEACHERS}, ids) == {403}
    assert (teacher.get(path).status_code, teacher.post(path).status_code) == (200, 403)
    assert statuses(teacher, TEACHERS, ids) == {200, 302, 405, 422}
    assert statuses(browser_of(olga), ORGANISERS, ids) == {200, 302, 405, 422}


def test_another_league_or_school_is_no_way_in(ids, cup, ben, elm):
    theirs = drafts.create_league(name="Other", kind="school", by=ben, now=at(0))
    club = drafts.create_league(name="Club", kind="teams", by=ben, now=at(0))
    client = browser_of(ben)
    with_an_id = [route for route in ORGANISERS if "<int:" in route]

    assert statuses(client, with_an_id, ids | {"league_id": theirs.pk}) == {404}
    assert statuses(client, ORGANISERS, ids | {"league_id": club.pk}) == {404}
    teams = [route for route in TEACHERS if "entry_id" in route]
    assert statuses(client, teams, ids | {"school_id": elm.pk}) == {404}
    sent = client.post(
        f"/leagues/{theirs.pk}/organise/schools/send/", {"ids": ids["invitation_id"]}
    )
    assert "accepted or withdrawn" in client.get(sent.url).text
