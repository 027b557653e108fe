"""Every school URL, found by walking the URL table, refuses all but that school's teachers."""

import re

import pytest
from django.utils import timezone

from accounts.names import names_seen_by
from games.services import moves
from schools import urls
from schools.staff.services import invite
from tests.factories import UserFactory
from tests.games_played import MONDAY
from tests.schools.factories import (
    add_teacher,
    browser_of,
    make_class,
    make_school,
    sign_in_by_card,
)
from tests.schools.homework.helpers import set_work
from tests.seasons import school_draft
from tests.test_access_policies import sample_url, walk

# These show no school's data unless the visitor holds a card or a link. Any other route must
# carry a school's id.
OF_NO_ONE_SCHOOL = {
    "/schools/",
    "/schools/new/",
    "/schools/join/<slug:token>/",
    "/schools/league-invitation/<slug:token>/",
    "/lesson/",
    "/lesson/race/",
    "/card/",
    "/card/scan/<slug:code>/",
    "/card/scan/<int:pupil_id>/<slug:key>/",
    "/card/switch/",
    "/privacy/pupils/",
    "/homework/<int:homework_id>/next/",
    "/homework/puzzles/<int:piece_id>/",
}
# A league's own pages are walked in leagues/test_league_access.py.
ROUTES = [
    route
    for route, _ in walk(urls.urlpatterns)
    if route not in OF_NO_ONE_SCHOOL and not route.startswith("/leagues/")
]
FOR_LEADS = {
    *("teachers/<int:teacher_id>/role/", "teachers/<int:teacher_id>/remove/", "two-factor/"),
    *("invitations/", "invitations/<int:invitation_id>/"),
    *("log/", "export/", "retention/", "close/"),
}


@pytest.fixture
def ids(school, class_4b, amara, ann, start_lesson):
    lesson = start_lesson(class_4b)
    game_id = lesson.pairings.get().game_id
    moves.resign(game_id=game_id, player=amara.user, now=MONDAY)
    return {
        "school_id": school.pk,
        "class_id": class_4b.pk,
        "pupil_id": amara.pk,
        "lesson_id": lesson.pk,
        "homework_id": set_work(class_4b).pk,
        "teacher_id": ann.pk,
        "invitation_id": invite(school=school, by=ann, now=timezone.now()).pk,
        "game_id": game_id,
        "extension": "csv",
        "week": 1,
        "league_id": school_draft(school, ann).pk,
    }


def url_for(route, ids):
    return sample_url(re.sub(r"<\w+:(\w+)>", lambda part: str(ids.get(part[1], part[0])), route))


def statuses(client, url):
    return {client.get(url).status_code, client.post(url).status_code}


def test_every_other_route_names_its_school():
    assert [route for route in ROUTES if "<int:school_id>" not in route] == []


def test_the_walk_reaches_real_pages(teacher, ids):
    for route in ROUTES:
        if set(re.findall(r":(\w+)>", route)) <= ids.keys():
            response = teacher.get(url_for(route, ids))
            assert response.status_code in (200, 302, 405), route
            assert "no-store" in response["Cache-Control"], route


@pytest.mark.parametrize(
    ("who", "status"),
    [("other teacher", 404), ("outsider", 404), ("superuser", 404), ("pupil", 403)],
)
def test_strangers_and_pupils_are_refused_everywhere(who, status, ids, ben, olga, amara):
    make_school(ben, "Elm School")
    root = UserFactory(is_staff=True, is_superuser=True)
    user = {"other teacher": ben, "outsider": olga, "superuser": root, "pupil": amara.user}[who]
    client = browser_of(user)
    for route in ROUTES:
        assert statuses(client, url_for(route, ids)) == {status}, route


def test_a_teachers_own_school_is_no_way_into_another(ids, ben):
    ids["school_id"] = make_school(ben, "Elm School").pk
    client = browser_of(ben)
    for route in ROUTES:
        if route.count("_id>") > 1:
            assert statuses(client, url_for(route, ids)) - {405} == {404}, route


def test_a_real_name_is_for_the_pupil_classmates_and_teachers(school, amara, tom, ann, ben, olga):
    make_school(ben, "Elm School")
    schoolmate = make_class(school, "5C", ["Zoë Berg"]).pupils.get().user

    def seen_by(viewer):
        return names_seen_by(viewer, [amara.user])[amara.pk]

    assert {seen_by(viewer) for viewer in (amara.user, tom.user, ann)} == {"Amara Okoye"}
    assert {seen_by(viewer) for viewer in (schoolmate, ben, olga, None)} == {amara.user.username}


def test_an_outsider_cannot_find_or_challenge_a_pupil(olga, amara):
    client, alias = browser_of(olga), amara.user.username
    assert client.get(f"/players/{alias}/").status_code == 404
    assert "Nobody here is called" in client.post("/challenge/", {"opponent": alias}).text


def test_a_pupil_cannot_challenge_anyone(amara):
    assert sign_in_by_card(amara).post("/challenge/").status_code == 403


def test_an_id_too_big_for_the_database_is_just_not_found(teacher, ids, class_4b):
    for route in ROUTES:
        for name in re.findall(r"<int:(\w+)>", route):
            url = url_for(route, ids | {name: 10**30})
            assert statuses(teacher, url) - {405} == {404}, route
    page = teacher.post(class_4b.get_absolute_url(), {"action": "archive", "pupils": 10**30})
    assert "Tick them again." in page.text


def test_a_teacher_is_refused_exactly_what_is_for_leads(school, ids, ben):
    client = browser_of(add_teacher(school, ben))
    staying = [route for route in ROUTES if not route.endswith("/leave/")]
    refused = {route for route in staying if client.post(url_for(route, ids)).status_code == 403}
    assert {route.removeprefix("/schools/<int:school_id>/") for route in refused} == FOR_LEADS
    for route in refused - {"/schools/<int:school_id>/retention/"}:  # Any teacher may read that.
        assert client.get(url_for(route, ids)).status_code == 403, route


def test_a_visitor_is_sent_to_sign_in(client, ids):
    for route in ROUTES:
        assert client.post(url_for(route, ids)).url.startswith("/accounts/login/"), route
