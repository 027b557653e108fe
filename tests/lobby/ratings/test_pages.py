import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.erasure import erase
from lobby.models import Challenge
from lobby.open_play.choosing import choose
from lobby.ratings import chart, views
from ops.demo.ratings import rated_game
from tests.factories import UserFactory
from tests.forms import browser, form_on
from tests.games_played import MONDAY
from tests.lobby.ratings.helpers import DAY, HOUR, give_rating, settle, win


@pytest.fixture
def game(ann, ben):
    return rated_game(ann, ben, MONDAY)


def table(client, path="/leaderboard/"):
    return [(row.place, row.player.username) for row in client.get(path).context["page"]]


def test_the_record_has_the_rating_and_its_chart_in_words(ann, ben, olga):
    assertContains(browser(ann).get("/record/"), "You have no rating yet")
    win(ann, ben)
    win(olga, ann, MONDAY + HOUR)
    settle()
    page = browser(ann).get("/record/")
    assertContains(page, "after 2 of 10 games")
    assertContains(page, "went from 1500 to 1500. Its lowest was 1500 and its highest 1512.")
    assert [change for _, change in page.context["rating"]["recent"]] == ["−12", "+12"]


def test_the_chart_fits_its_frame_even_when_flat():
    assert chart.plot([1500, 1500]).points == [(40, 65), (310, 65)]
    assert chart.plot([1480, 1510, 1560]).scale == [(1475, 120), (1525, 65), (1575, 10)]


def test_only_settled_active_adults_are_on_the_leaderboard(game, ann, ben, olga):
    leaver = UserFactory()
    for absent in leaver, UserFactory(is_active=False), UserFactory(pupil=True):
        give_rating(absent, 1700, 50, game)
    erase(user=leaver, now=MONDAY)
    give_rating(olga, 1700, 9, game)
    give_rating(ann, 1510, 10, game)
    give_rating(ben, 1520, 10, game)
    assert table(browser(olga)) == [(1, "ben"), (2, "ann")]
    assertContains(browser(olga).get("/record/"), "Provisional")
    assertContains(browser(ann).get("/record/"), "Number 2 on the leaderboard")


def test_equal_points_share_a_place_across_pages(game, ann, ben, olga, monkeypatch):
    monkeypatch.setattr(views, "PLAYERS_A_PAGE", 2)
    for player, mean in (ann, 1520.4), (ben, 1519.6), (olga, 1530):
        give_rating(player, mean, 10, game)
    assert table(browser(ben)) == [(1, "olga"), (2, "ann")]
    assert table(browser(ben), "/leaderboard/?page=2") == [(2, "ben")]
    assertContains(browser(ben).get("/leaderboard/"), "You are number 2.")


def test_a_player_can_stay_out_and_come_back(game, ann, ben):
    give_rating(ann, 1520, 10, game)
    give_rating(ben, 1510, 10, game)
    client = browser(ann)
    client.post(*form_on(client, "/leaderboard/", "csrfmiddlewaretoken"))
    assert table(browser(ben)) == [(1, "ben")]
    assertContains(client.get("/record/"), "1520")
    assertNotContains(browser(ben).get("/players/ann/"), "1520")
    path, form = form_on(client, "/leaderboard/", "csrfmiddlewaretoken")
    client.post(path, form | {"show_me": "1"})
    assert table(browser(ben)) == [(1, "ann"), (2, "ben")]


def test_a_pupil_or_a_visitor_cannot_reach_it_and_a_pupils_record_has_no_rating(db):
    pupil = browser(UserFactory(pupil=True))
    assert pupil.get("/leaderboard/").status_code == 403
    assert browser().get("/leaderboard/").url == "/accounts/login/?next=/leaderboard/"
    for word in "Rating", "leaderboard":
        assertNotContains(pupil.get("/record/"), word)


def test_the_operators_switch_hides_it_all(ann, settings):
    settings.OPEN_PLAY = False
    assert browser(ann).get("/leaderboard/").status_code == 404
    assertNotContains(browser(ann).get("/record/"), "Rating")


@pytest.mark.parametrize(
    ("ben_waited", "chosen"), [(HOUR, "olga"), (DAY, "olga"), (2 * DAY, "ben")]
)
def test_pairing_takes_the_nearest_rating_unless_another_has_waited_long(
    game, ann, ben, olga, ben_waited, chosen
):
    give_rating(ann, 1480, 10, game)
    give_rating(ben, 1620, 10, game)
    offers = [
        Challenge(challenger=ben, created_at=MONDAY - ben_waited),
        Challenge(challenger=olga, created_at=MONDAY),
    ]
    assert choose(ann, offers).challenger.username == chosen
