"""A challenge for right now lasts only while its page is open."""

from datetime import timedelta

import pytest
from django.utils import timezone

from core import jobs
from core.live import protocol
from games.models import Game
from games.services import moves
from lobby.models import Challenge
from lobby.open_play import presence
from lobby.open_play.paces import Pace
from notifications.models import OutgoingMail
from tests.live import HTMX, OpenPage
from tests.strangers import meet, seek

SECOND = timedelta(seconds=1)
STREAM = {"Accept": protocol.CONTENT_TYPE}


@pytest.fixture
def wait(client, ann):
    client.force_login(ann)
    return seek(ann, Pace.NOW, timezone.now())


def seconds_left(wait):
    wait.refresh_from_db()
    return (wait.expires_at - wait.created_at) // SECOND


def lapse(wait):
    Challenge.objects.filter(pk=wait.pk).update(expires_at=timezone.now())
    presence.close_lapsed(timezone.now())


@pytest.mark.parametrize(("headers", "seconds"), [(STREAM, 15), ({}, 30)])
def test_a_stream_or_a_poll_holds_it_for_a_little(client, wait, headers, seconds):
    page = OpenPage(client, wait.get_absolute_url())
    assert 'data-holds="waiting"' in page.text
    assert page.stale_in is None
    assert seconds_left(wait) == 180  # All that a page without JavaScript has.

    before = timezone.now()
    client.get(f"{page.news_path}&holds=waiting", headers=headers)

    wait.refresh_from_db()
    assert before <= wait.expires_at - seconds * SECOND <= timezone.now()
    assert not page.has_news()


def test_only_a_stream_that_holds_is_admitted_again_soon(client, wait):
    path = OpenPage(client, wait.get_absolute_url()).news_path

    def admitted_for(path):
        header = client.get(path, headers=STREAM)[protocol.TERMS_HEADER]
        return protocol.Terms.from_header(header.encode()).admitted_for

    assert (admitted_for(path), admitted_for(f"{path}&holds=waiting")) == (600, 5)


def test_nobody_takes_one_that_has_run_out_even_with_no_worker(wait, ann, ben):
    later = wait.expires_at
    assert not presence.hold_open(ann, later + 15 * SECOND, later)
    assert isinstance(seek(ben, Pace.NOW, later), Challenge)


def test_the_worker_takes_a_closed_page_off_the_list(client, wait, ben):
    client.force_login(ben)
    page = OpenPage(client, "/play/")
    assert "<strong>ann" in page.text
    lapse(wait)
    assert "<strong>ann" not in page.catch_up()
    assert presence.close_lapsed in jobs.every_round


def test_a_page_that_wakes_goes_on_waiting(client, wait):
    page = OpenPage(client, wait.get_absolute_url())
    lapse(wait)
    assert 'id="resume"' in page.catch_up()
    assert client.post(f"/play/{wait.token}/go-on/", headers=HTMX).status_code == 204
    assert "data-holds" in page.catch_up()


def test_a_page_that_wakes_meets_whoever_came_meanwhile(client, wait, ben):
    lapse(wait)
    seek(ben, Pace.NOW, timezone.now())
    response = client.post(f"/play/{wait.token}/go-on/", headers=HTMX)
    board = Game.objects.get().get_absolute_url()
    assert response["HX-Redirect"] == board
    assert client.get(wait.get_absolute_url()).url == board
    assert not OutgoingMail.objects.filter(kind="accepted").exists()


def test_an_old_tab_does_not_undo_a_withdrawal(client, wait):
    client.post(f"/play/{wait.token}/withdraw/")
    assert client.post(f"/play/{wait.token}/go-on/").url == "/play/"
    assert not Challenge.objects.open(timezone.now()).exists()


def test_after_a_quarter_of_an_hour_they_must_ask_again(client, wait, ann):
    now = timezone.now()
    Challenge.objects.update(created_at=now - timedelta(minutes=15))
    assert not presence.hold_open(ann, now + 15 * SECOND, now)
    lapse(wait)
    assert "Do you still want a game?" in client.get(wait.get_absolute_url()).text
    assert seek(ann, Pace.NOW, now).is_open(now)
    assert presence.hold_open(ann, now + 15 * SECOND, now)


def test_the_computers_board_keeps_the_place_and_leads_to_whoever_comes(client, wait, ben):
    board = client.post(f"/play/{wait.token}/computer/").url
    assert client.post(f"/play/{wait.token}/computer/").url == board
    page = OpenPage(client, board)
    assert 'data-holds="waiting"' in page.text

    game = seek(ben, Pace.NOW, timezone.now())

    assert "You have a game with ben." in page.catch_up()
    assert "data-holds" not in page.text
    assert client.post(f"/play/{wait.token}/go-on/").url == game.get_absolute_url()


def test_a_board_on_a_clock_of_minutes_leads_nobody_away(client, ann, ben):
    now = timezone.now()
    meet(ann, ben, now=now)
    game = meet(ann, ben, Pace.NOW, now)
    for player in (ann, ben):
        moves.say_ready(game_id=game.pk, player=player, now=now)
    moves.lock_secret(game_id=game.pk, player=ann, text="4271", now=now)
    client.force_login(ann)
    assert "Your turn in another game" not in client.get(game.get_absolute_url()).text
    moves.resign(game_id=game.pk, player=ben, now=now)
    assert "Your turn in another game" in client.get(game.get_absolute_url()).text
