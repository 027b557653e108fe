"""Streams, from the site's real entry point."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import OperationalError
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import idle
from accounts.views import live
from config import asgi
from core.live import streams
from core.live.feed import Feed
from games.services import moves
from leagues.models import League
from schools.cards.services import replace_card
from tests.factories import PASSWORD
from tests.games_played import guess, new_game
from tests.live import ENDED, OpenPage, Stream
from tests.schools.factories import browser_of, make_class, make_school, sign_in_by_card
from tests.seasons import school_draft
from tools.drills.player import Player
from tools.drills.processes import wait_for


@pytest.fixture
def listen(served_at, transactional_db):
    with ExitStack() as stack:

        def listen(page):
            cookies = {name: cookie.value for name, cookie in page.client.cookies.items()}
            return stack.enter_context(closing(Stream(served_at, page.news_path, cookies)))

        yield listen


@pytest.fixture
def game(transactional_db, ann, ben):
    return new_game(ann, ben, now=timezone.now())


@pytest.fixture
def board(game, ben):
    return OpenPage(browser_of(ben), game.get_absolute_url())


def test_a_move_is_told_as_a_stamp_and_nothing_more(listen, game, board, ann):
    stream = listen(board)
    assert stream.first_word == board.stamp

    guess(game, ann, "1234", timezone.now())

    word = stream.next_word()
    assert "1234" in board.catch_up()
    assert word == board.stamp


def test_a_stream_that_opens_late_catches_up(listen, game, board, ann):
    guess(game, ann, "1234", timezone.now())
    assert listen(board).first_word == board.hear() != board.stamp


def test_a_change_between_being_admitted_and_listening_is_not_lost(
    listen, game, board, ann, ben, monkeypatch
):
    other = listen(OpenPage(browser_of(ann), game.get_absolute_url()))
    terms = live._terms

    def move_meanwhile(*arguments):
        guess(game, ann, "1234", timezone.now())
        other.next_word()  # So the feed has gone past it.
        return terms(*arguments)

    monkeypatch.setattr(live, "_terms", move_meanwhile)
    stream = listen(board)

    assert (stream.first_word, stream.next_word()) == (board.stamp, board.hear())


def test_a_quiet_stream_has_a_heartbeat(listen, board, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.05)
    assert listen(board).next_word(or_heartbeat=True) == "still-here"


@pytest.mark.parametrize("who", ["someone else", "nobody"])
def test_a_ticket_is_no_use_to_anyone_else(listen, board, olga, who):
    board.client = browser_of(olga) if who == "someone else" else Client()
    stream = listen(board)
    assert (stream.first_word, stream.next_word()) == ("reload", ENDED)


@pytest.mark.parametrize("ticket", ["", "board/x/1,,:forged", "%00", "é:é"])
def test_a_ticket_that_we_did_not_sign_is_refused(client, ann, ticket):
    client.force_login(ann)
    assert client.get("/live/", {"ticket": ticket}).text == "data: reload\n\n"


def test_signing_out_ends_that_sign_ins_stream_and_no_other(listen, game, board, ann, ben):
    phone = OpenPage(browser_of(ben), game.get_absolute_url())
    on_laptop, on_phone = listen(board), listen(phone)

    board.client.post("/accounts/logout/")

    assert (on_laptop.next_word(), on_laptop.next_word()) == ("reload", ENDED)
    guess(game, ann, "1234", timezone.now())
    assert on_phone.next_word() == phone.hear()


@pytest.mark.parametrize("way", ["on the site", "in a shell"])
def test_a_changed_password_ends_the_stream(listen, board, ben, way, monkeypatch):
    stream, new = listen(board), "three odd words"
    if way == "on the site":
        fields = {"oldpassword": PASSWORD, "password1": new, "password2": new}
        browser_of(ben).post("/accounts/password/change/", fields)
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: new)
        call_command("changepassword", "ben")
    assert stream.next_word() == "reload"


def test_a_replaced_card_ends_the_stream(listen, ann):
    pupil = make_class(make_school(ann), "4B", ["Amara Okoye"]).pupils.get()
    stream = listen(OpenPage(sign_in_by_card(pupil), "/"))
    replace_card(pupil=pupil, card_number=pupil.card_number)
    assert stream.next_word() == "reload"


def test_a_stream_ends_when_its_sign_in_runs_out(listen, ann, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    tablet = Client()
    tablet.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    page = OpenPage(tablet, "/")
    time_machine.shift(idle.LONGEST_IDLE - timedelta(seconds=0.01))
    stream = listen(page)
    time_machine.shift(1)
    assert stream.next_word() == "reload"


def test_a_stream_that_is_admitted_again_keeps_a_waiting_player_signed_in(
    listen, game, ben, time_machine, monkeypatch
):
    monkeypatch.setattr(live, "ADMITTED_FOR", timedelta(seconds=0.05))
    time_machine.move_to(timezone.now(), tick=False)
    tablet = Client()
    tablet.post("/accounts/login/", {"login": "ben", "password": PASSWORD})
    stream = listen(OpenPage(tablet, game.get_absolute_url()))
    for _ in range(3):
        time_machine.shift(timedelta(minutes=20))
        wait_for(lambda: idle.end_of(tablet.session) > timezone.now() + timedelta(minutes=25), "it")
    moves.resign(game_id=game.pk, player=ben, now=timezone.now())
    assert stream.next_word().isdecimal()


def test_an_ended_sign_in_clears_no_cookie_that_the_next_player_may_hold(served_at, board):
    with closing(Player(served_at)) as tablet:
        tablet.cookies["sessionid"] = "x" * 32
        assert tablet.get(board.news_path).text == "data: reload\n\n"
        assert tablet.cookies == {"sessionid": "x" * 32}


def test_the_oldest_of_too_many_streams_for_one_sign_in_is_told_to_poll(listen, game, board, ann):
    oldest, *others = (listen(board) for _ in range(live.MOST_FOR_A_SIGN_IN + 1))
    assert (oldest.next_word(), oldest.next_word()) == ("poll", ENDED)
    guess(game, ann, "1234", timezone.now())
    assert {stream.next_word() for stream in others} == {board.hear()}


def test_visitors_are_limited_by_address_and_those_signed_in_are_not(
    listen, game, board, ann, monkeypatch
):
    monkeypatch.setattr(live, "MOST_FOR_A_NETWORK", 1)
    school_draft(make_school(ann), ann)
    League.objects.update(state=League.State.RUNNING, public_token="hall")
    projector = OpenPage(Client(), reverse("leagues:public_projector", args=["hall"]))
    player, first, _ = listen(board), listen(projector), listen(projector)
    assert first.next_word() == "poll"
    guess(game, ann, "1234", timezone.now())
    assert player.next_word() == board.hear()


def test_a_full_process_answers_and_asks_for_polls(listen, board, monkeypatch):
    monkeypatch.setattr(asgi.streams, "most", 0)
    stream = listen(board)
    assert (stream.first_word, stream.next_word()) == (board.stamp, "poll")


def test_streams_take_no_thread_and_leave_nothing_behind(listen, game, ann):
    def site_threads():
        """Leaving out those on which this test reads its streams."""
        return sum(
            not each.name.startswith(("Thread-", "asyncio_")) for each in threading.enumerate()
        )

    pages = [OpenPage(browser_of(ann), "/") for _ in range(12)]
    before = site_threads()
    opened = [listen(page) for page in pages]
    wait_for(lambda: asgi.streams.count == 12, "them all to be held")
    assert site_threads() - before <= 5  # Django's four and the switchboard, once.
    for stream in opened:
        stream.close()
    wait_for(lambda: asgi.streams.count == 0, "the streams to be forgotten")


def test_streams_end_while_the_database_cannot_be_read_and_work_again_after(
    listen, game, board, ann, monkeypatch
):
    def fail(feed):
        raise OperationalError

    stream = listen(board)
    with monkeypatch.context() as broken:
        broken.setattr(Feed, "read", fail)
        assert stream.next_word() == ENDED
    stream = listen(board)
    guess(game, ann, "1234", timezone.now())
    assert stream.next_word() == board.hear()


def test_of_pages_that_all_ask_at_once_those_left_waiting_are_turned_away(
    served_at, board, monkeypatch
):
    monkeypatch.setattr(streams, "QUEUE_SECONDS", 0.05)
    is_free, read = threading.Event(), live.Ticket.read
    monkeypatch.setattr(live.Ticket, "read", lambda *given: is_free.wait(30) and read(*given))

    def ask():
        with closing(Player(served_at)) as visitor:
            return visitor.request("GET", board.news_path, expect=(200, 503)).status

    with ThreadPoolExecutor(20) as pages:
        asking = [pages.submit(ask) for _ in range(20)]
        wait_for(lambda: sum(each.done() for each in asking) == 4, "four to give up", seconds=20)
        is_free.set()
    assert sorted(each.result() for each in asking) == [200] * 16 + [503] * 4
    assert ask() == 200
