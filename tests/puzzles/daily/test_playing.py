from datetime import date, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from core import jobs
from core.errors import Stale
from core.limits import DAY, Limit
from puzzles.daily import services
from puzzles.daily.ending import perfect_game
from puzzles.daily.figures import figures_of
from puzzles.daily.personal_data import forget_visitors
from puzzles.daily.players import Visitor, cookie_name
from puzzles.models import DailyGame, DailySecret
from tests.forms import browser, form_on
from tests.puzzles.daily.helpers import TODAY, TOMORROW, figures, give_up, guess
from tests.races import at_once

HTMX = {"HX-Request": "true"}


def test_a_visitor_cracks_it_and_gets_the_review_and_the_perfect_players_game(clock):
    visitor = browser()
    page = guess(visitor, "1234", "5678")
    assert page.context["history"] == [("1234", (1, 2)), ("5678", (1, 0))]
    assertNotContains(page, TODAY)

    page = guess(visitor, TODAY)
    assertContains(page, "You cracked it in 3 guesses!")
    assertContains(page, "Codes left after each guess")
    assertContains(page, f"The perfect player took {len(perfect_game(TODAY))} guesses")
    assertContains(page, "The next puzzle is out on Friday 11 June at 00:00 (UTC).")
    assertNotContains(page, 'name="guess"')


def test_a_pad_comes_with_the_first_clue(clock):
    visitor = browser()
    assertNotContains(visitor.get("/daily/"), 'id="trial-pad"')
    assertContains(guess(visitor, "1234"), 'id="trial-pad"')


def test_the_perfect_player_ends_on_the_secret():
    assert perfect_game("1234") == [("1234", (4, 0))]
    assert perfect_game(TODAY)[-1] == (TODAY, (4, 0))


def test_what_is_shared_is_the_same_whatever_the_secret_and_the_clues(clock, settings):
    expected = f"Bulls and Cows, 10 Jun 2027\nCracked in 2 guesses\n{settings.SITE_URL}/daily/"
    assert guess(browser(), "1234", TODAY).context["to_share"] == expected
    DailySecret.objects.update(code="1234")
    assert guess(browser(), "9876", "1234").context["to_share"] == expected


def test_the_address_of_a_result_shows_nobody_else_anything(clock, ann, ben):
    guess(browser(ann), TODAY)
    guess(ben_s := browser(ben), "1234")
    assertContains(browser(ann).get("/daily/2027-06-10/"), TODAY)
    for reader in browser(), ben_s:
        assert reader.get("/daily/2027-06-10/").url == "/daily/"


def test_the_secret_is_drawn_once_and_owes_nothing_to_the_key_or_the_date(ann, ben, settings):
    def first_guess(player):
        given = {"zone": player.zone, "step": "first", "text": "1234", "now": now}
        return services.make_guess(player=player, **given).secret.code

    now, drawn = timezone.now(), set()
    for _ in range(4):
        DailyGame.objects.all().delete()
        DailySecret.objects.all().delete()
        drawn.add(latest := first_guess(ann))
    assert len(drawn) > 1
    settings.SECRET_KEY = "another key"
    assert first_guess(ben) == latest


@pytest.mark.django_db(transaction=True)
def test_racing_first_guesses_share_one_secret_and_a_double_press_makes_one_game(ann, ben):
    def press(player):
        given = {"zone": ann.zone, "step": "first", "text": "1234", "now": now}
        return lambda: services.make_guess(player=player, **given)

    now = timezone.now()
    results = at_once(press(ann), press(ann), press(ben), press(Visitor("a token")))
    assert sorted(type(each).__name__ for each in results) == [*["DailyGame"] * 3, Stale.__name__]
    codes = {each.secret.code for each in results if isinstance(each, DailyGame)}
    assert codes == {DailySecret.objects.get().code}


def test_an_old_tab_changes_nothing(clock):
    visitor = browser()
    path, first_tab = form_on(visitor, "/daily/", "guess")
    guess(visitor, "1234")
    _, second_tab = form_on(visitor, "/daily/", "guess")
    guess(visitor, "5678")
    for old in first_tab | {"guess": TODAY}, second_tab | {"give_up": "1"}:
        assertContains(visitor.post(path, old), "That page was out of date")
    assert list(DailyGame.objects.values_list("guesses", "gave_up")) == [(["1234", "5678"], False)]

    guess(visitor, TODAY)
    assert visitor.post(path, second_tab, headers=HTMX)["HX-Redirect"] == "/daily/"
    clock.shift(DAY)
    assertContains(visitor.post(path, first_tab | {"guess": "1234"}), "out of date")
    assert DailyGame.objects.count() == 1


def test_a_bad_or_repeated_guess_costs_nothing(clock):
    visitor = browser()
    assertContains(guess(visitor, "1123"), 'value="1123"')
    assert not DailyGame.objects.exists()
    assertContains(guess(visitor, "1234", "1234"), "You have already tried 1234")
    assert len(guess(visitor, "1234", confirmed="1234").context["history"]) == 2


def test_giving_up_shows_the_secret_and_ends_the_streak(clock):
    visitor = browser()
    assertContains(give_up(visitor), "no puzzle to give up")
    guess(visitor, TODAY)
    clock.shift(DAY)
    guess(visitor, "1234")
    assert figures(visitor).streak == 1
    page = give_up(visitor)
    assertContains(page, TOMORROW)
    assert (page.context["figures"].streak, page.context["figures"].best_streak) == (0, 1)


def test_no_get_writes_or_sets_the_cookie(clock, ann):
    guess(done := browser(), TODAY)
    guess(midway := browser(), "1234")
    with CaptureQueriesContext(connection) as queries:
        for client in browser(), midway, done:
            assert cookie_name() not in client.get("/daily/").cookies
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_network_is_limited_in_new_visitors_games_alone(clock, ann, monkeypatch):
    assert services.FROM_A_NETWORK.most >= 1000  # A whole school.
    monkeypatch.setattr(services, "FROM_A_NETWORK", Limit("test", 1, DAY))
    guess(first := browser(), "1234")
    assertContains(guess(browser(), "1234"), "Too many visitors have played today")
    assertContains(guess(first, TODAY), "You cracked it")
    assertContains(guess(browser(ann), TODAY), "You cracked it")
    assert DailyGame.objects.count() == 2


def test_a_flood_from_one_network_does_not_shut_out_another(clock, monkeypatch):
    monkeypatch.setattr(services, "OWN_SHARE", Limit("share", 1, DAY))
    monkeypatch.setattr(services, "ON_THE_SITE", Limit("site", 1, DAY))
    addresses = ["192.0.2.1"] * 3 + ["192.0.2.2"]
    pages = [guess(Client(REMOTE_ADDR=address), "1234").text for address in addresses]
    assert ["Too many visitors" in page for page in pages] == [False, False, True, False]


def test_a_visitors_games_go_sixty_days_after_their_last_and_an_accounts_stay(clock, ann):
    def left_after(days):
        clock.shift(timedelta(days=days))
        forget_visitors(timezone.now())
        return DailyGame.objects.count()

    guess(browser(ann), TODAY)
    guess(browser(), TODAY)
    guess(regular := browser(), TODAY)
    assert left_after(59) == 3
    guess(regular, "1234")
    assert left_after(2) == 3
    assert left_after(59) == 1
    assert forget_visitors in jobs.every_round


def test_a_regular_visitors_history_is_cut_off(clock):
    guess(regular := browser(), TODAY)
    clock.shift(timedelta(days=401))
    guess(regular, "1234")
    assert DailyGame.objects.get().secret_id == date(2028, 7, 15)


@pytest.mark.parametrize(
    ("results", "still_open", "streak", "best"),
    [
        ({}, 9, 0, 0),
        ({7: 5, 8: 6}, 9, 2, 2),  # Today is still to play.
        ({7: 5, 8: 6}, 10, 0, 2),
        ({4: 5, 5: 5, 6: 5, 8: 6, 9: 4}, 9, 2, 3),
        ({7: 5, 8: None, 9: 4}, 9, 1, 1),
        ({8: 5, 9: None}, 9, 0, 1),
        ({9: 5, 10: 5}, 9, 2, 2),  # They have flown west.
    ],
)
def test_a_streak_is_dates_cracked_in_a_row(results, still_open, streak, best):
    by_date = {date(2027, 6, day): guesses for day, guesses in results.items()}
    found = figures_of(by_date, still_open=date(2027, 6, still_open))
    assert (found.streak, found.best_streak) == (streak, best)


def test_the_spread_gathers_the_rare_ends():
    results = {date(2027, 6, day): n for day, n in enumerate([1, 3, 5, 10, 40, None], start=1)}
    found = figures_of(results, still_open=date(2027, 6, 9))
    assert (found.played, found.cracked) == (6, 5)
    assert found.spread == {3: 2, 4: 0, 5: 1, 6: 0, 7: 0, 8: 0, 9: 0, 10: 2}
