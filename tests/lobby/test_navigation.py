import re

from django.test import Client

from notifications.availability import CONSOLE
from tests import seasons
from tests.factories import UserFactory
from tests.matches_played import new_team
from tests.schools.factories import browser_of, make_class, make_school

LINK = re.compile(r'<a href="([^"]+)">([^<]+)</a>')


def header_of(user):
    page = (browser_of(user) if user else Client()).get("/rules/").text
    return page[page.index("<nav") : page.index("</nav>")]


def bar_of(user):
    return [words for _path, words in LINK.findall(header_of(user).split("<details")[0])]


def test_the_bar_holds_what_each_person_uses(ann, ben, olga):
    pupil = make_class(make_school(ann), "4B", ["Tom Hale"]).pupils.get().user
    entrant = seasons.club_draft(olga, 2).entries.first().player
    captain = new_team("Owls", UserFactory(), UserFactory()).captain
    players = ["My games", "Play someone", "Challenge", "Practice", "Daily puzzle"]

    assert bar_of(None) == [
        "Puzzles",
        "Daily puzzle",
        "How to play",
        "Login card",
        "Sign in",
        "Sign up",
    ]
    assert bar_of(ben) == players
    assert bar_of(captain) == [*players[:3], "Teams"]
    assert bar_of(entrant) == [*players[:3], "Leagues"]
    assert bar_of(pupil) == ["My games", "Practice", "Puzzles", "Daily puzzle"]
    assert bar_of(ann) == ["Home", "School", "Leagues"]
    assert bar_of(olga) == ["Home", "Play someone", "Challenge", "Leagues"]


def test_a_pupil_in_a_league_is_shown_it_but_no_page_for_teams(ann):
    school = make_school(ann)
    pupil = make_class(school, "4B", ["Tom Hale", "Ida Roe", "Sam Ali", "Eve Ng"]).pupils.first()
    seasons.school_draft(school, ann)
    assert "Leagues" in bar_of(pupil.user)
    assert "Teams" not in header_of(pupil.user)


def test_everyone_finds_the_checker_and_may_open_all_that_they_are_offered(ann, ben):
    pupil = make_class(make_school(ann), "4B", ["Tom Hale"]).pupils.get().user
    for user in (None, ann, ben, pupil):
        client = browser_of(user) if user else Client()
        paths = {path for path, _words in LINK.findall(header_of(user))}
        assert "/check/" in paths
        assert {client.get(path, follow=True).status_code for path in paths} == {200}


def test_a_player_can_discover_teams_leagues_and_teaching(ben):
    offered = {words for _path, words in LINK.findall(header_of(ben))}
    assert {"Teams", "Leagues", "Set up a class"} <= offered


def test_play_someone_is_offered_only_where_the_site_has_it(ben, settings):
    assert "/play/" in browser_of(ben).get("/").text
    settings.OPEN_PLAY = False
    assert "/play/" not in browser_of(ben).get("/").text


def test_a_newcomer_is_offered_play_someone_if_a_link_to_confirm_can_reach_them(db, settings):
    newcomer = browser_of(UserFactory(email_verified=False))
    assert 'href="/play/">Play someone' in newcomer.get("/").text.split("<main")[1]
    assert "Confirm my address" in newcomer.get("/play/").text
    settings.EMAIL_BACKEND = CONSOLE
    assert "/play/" not in newcomer.get("/").text


def test_a_form_that_is_sent_back_has_the_same_header_as_any_page(ann):
    make_school(ann)
    refused = browser_of(ann).post("/challenge/", {"secret": "1"}).text
    assert LINK.findall(refused.split("</nav>")[0].split("<nav")[1]) == LINK.findall(header_of(ann))
