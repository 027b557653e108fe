"""Every way to Oak's data shuts to Ann by the one gate, for either of its reasons."""

import re

import pytest

from accounts.export import everything_about
from accounts.models import User
from accounts.names import names_seen_by
from config.urls import urlpatterns
from core.live import protocol
from disputes.models import Case
from games.rules import Options
from games.services import moves
from leagues.season import decisions, digest, league_settings
from schools.leagues import guest_schools
from schools.lessons.pairs import start_games
from schools.models import Act
from schools.staff import two_factor
from tests import seasons
from tests.disputes.helpers import report
from tests.factories import UserFactory
from tests.live import OpenPage
from tests.schools.factories import add_teacher, browser_of
from tests.schools.test_access import url_for
from tests.seasons import at
from tests.smtp import deliver
from tests.test_access_policies import walk
from tests.two_factor import prove, turn_on

# No school's league can be open to all, so these find none, whoever asks.
OPEN_TO_ALL = ("play/leagues/", "report/listed/")
OF_A_SCHOOL = [
    route
    for route, _ in walk(urlpatterns)
    if re.search(r":(school_id|league_id|case_id)>", route)
    and not route.lstrip("/").startswith(OPEN_TO_ALL)
]
RELOAD = protocol.RELOAD.decode().removeprefix("data: ").strip()


@pytest.fixture
def head(oak):
    """Oak's other lead, who has two-factor sign-in."""
    head = add_teacher(oak, UserFactory(), is_lead=True)
    turn_on(head)
    return head


@pytest.fixture(params=["Confirm your address first", "Turn on two-factor sign-in first"])
def shut(request, oak, ann, head):
    def shut():
        """Returns what Ann is then asked to do."""
        if "address" in request.param:
            User.objects.filter(pk=ann.pk).update(address_in_doubt=True)
        else:
            two_factor.require(school=oak, on=True, by=head, now=at(0, 9))
        ann.refresh_from_db()
        return request.param

    return shut


@pytest.fixture
def lesson(oak):
    return start_games(
        school_class=oak.classes.get(),
        present=list(oak.pupils.all())[:2],
        options=Options(turn_days=None),
        side_size=1,
        now=at(0, 9),
    )


def reported(game):
    player = game.sides[0].spokesperson
    moves.resign(game_id=game.pk, player=player, now=at(0, 9))
    return report(game, player, now=at(0, 9))


def test_no_page_case_stream_name_or_file_gets_round_it(cup, oak, ann, olga, lesson, shut):
    league_settings.add_organiser(league=cup, person=ann, by=olga, now=at(0, 9))
    first, second, *_ = cup.fixtures.exclude(match=None)
    decisions.decide(fixture=second, award="void", by=ann, reason="Amara is ill", now=at(0, 9))
    cases = [reported(lesson.pairings.get().game), reported(seasons.game_of(first))]
    client, pupil = browser_of(ann), oak.pupils.first()
    ids = {"school_id": oak.pk, "league_id": cup.pk, "fixture_id": first.pk}
    paths = {url_for(route, ids | {"case_id": case.pk}) for case in cases for route in OF_A_SCHOOL}
    [watch] = [path for path in paths if "watch" in path]
    live = [lesson.get_absolute_url(), watch]
    live.append(f"{cup.get_absolute_url()}projector/")
    screens = [OpenPage(client, path) for path in live]

    def in_sight():
        return [
            Case.objects.heard_by(ann).count() == 2,
            names_seen_by(ann, [pupil.user])[pupil.pk] == pupil.name,
            "Amara is ill" in str(everything_about(ann)),
            bool(digest.items_for(ann, at(4, 9))),
            *(screen.hear() != RELOAD for screen in screens),
            *(screen.fetch().status_code == 200 for screen in screens),
        ]

    assert all(in_sight())
    asked = shut()
    assert not any(in_sight())
    for path in paths - {f"/schools/{oak.pk}/leave/"}:
        answer = client.post(path)
        assert (answer.status_code, asked in answer.text) == (403, True), path
    assert "left out for now" in client.get("/cases/").text


def test_a_teacher_who_is_shut_out_can_still_leave(oak, ann, shut):
    shut()
    client, leave = browser_of(ann), f"/schools/{oak.pk}/leave/"
    assert leave in client.get(oak.get_absolute_url()).text
    assert "Leave the school" in client.get(leave).text
    client.post(leave)
    assert not oak.teachers.contains(ann)


def test_the_school_cannot_be_entered_in_a_league_meanwhile(empty, oak, ann, olga, shut):
    link = guest_schools.invite(league=empty, by=olga, now=at(0)).get_absolute_url()
    asked, client = shut(), browser_of(ann)
    assert asked in client.post(link, {"school": oak.pk}).text
    assert asked in client.post("/leagues/new/", {"name": "Cup", "who": oak.organisation_id}).text
    assert list(ann.organisations.all()) == [oak.organisation]
    assert not empty.schools.exists()


def test_other_schools_the_pupils_and_the_public_link_go_on(cup, oak, ann, ben, olga, head):
    league_settings.set_link(league=cup, link="public", on=True, by=olga, now=at(0, 9))
    two_factor.require(school=oak, on=True, by=head, now=at(0, 9))
    for user in (ben, olga, head, oak.pupils.first().user):
        assert browser_of(user).get(cup.get_absolute_url()).status_code == 200
    cup.refresh_from_db()
    public = OpenPage(browser_of(ann), f"/leagues/public/{cup.public_token}/projector/")
    assert public.hear() != RELOAD


def test_a_lead_without_a_second_factor_cannot_require_one(oak, ann):
    page = browser_of(ann).post(f"/schools/{oak.pk}/two-factor/", {"two_factor": "on"}, follow=True)
    assert (page.status_code, "for yourself first" in page.text) == (200, True)


def test_a_teacher_is_told_sets_it_up_and_is_shut_out_again_without_it(oak, ann, head, smtp):
    client, school = browser_of(ann), oak.get_absolute_url()
    for _ in range(2):
        browser_of(head).post(f"{school}two-factor/", {"two_factor": "on"})
    deliver()
    told = "Oak Primary now needs two-factor sign-in"
    assert [mail["Subject"] for mail in smtp.to(ann.email)] == [told]
    assert told not in [mail["Subject"] for mail in smtp.to(head.email)]
    assert 'href="/accounts/two-factor/on/"' in client.get(school).text

    turn_on(ann, client)
    assert client.get(school).status_code == 200
    prove(client)
    client.post("/accounts/two-factor/off/")
    assert client.get(school).status_code == 403

    browser_of(head).post(f"{school}two-factor/", {"two_factor": "off"})
    assert client.get(school).status_code == 200
    assert [line.act for line in oak.log.all()[:3]] == [
        Act.TWO_FACTOR_OFF,
        Act.TWO_FACTOR_ON,
        Act.MAKE_LEAD,
    ]
