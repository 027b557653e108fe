"""The fault drill's players go by their streams, and notice a page that is not told."""

from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from core.live.feed import Feed
from tests.factories import PASSWORD
from tools.drills import open_board
from tools.drills.player import Player
from tools.drills.traffic import Ledger, Pair


@pytest.fixture
def play(served_at, transactional_db, ann, ben):
    def play(*, moves):
        ledger = Ledger()
        with ExitStack() as stack:
            players = [stack.enter_context(closing(Player(served_at))) for _ in range(2)]
            for player, user in zip(players, (ann, ben), strict=True):
                player.sign_in(user.username, PASSWORD)
            stop = SimpleNamespace(is_set=lambda: len(ledger.moves) >= moves or ledger.surprises)
            Pair(players, [served_at], ledger, seed=0).play_until(stop)
        return ledger

    return play


def test_players_who_are_told_of_each_move_report_nothing(play):
    ledger = play(moves=3)
    assert ([move.seat for move in ledger.moves], ledger.surprises) == ([0, 1, 0], [])


def test_a_page_that_is_not_told_of_a_move_is_reported(play, monkeypatch):
    monkeypatch.setattr(Feed, "read", lambda feed: set())
    monkeypatch.setattr(open_board, "QUIET_SECONDS", 1)
    [surprise] = play(moves=20).surprises
    assert surprise.startswith("Left showing a stale board: ")
    assert surprise.endswith("for 'Your turn'")
