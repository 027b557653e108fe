"""Pairs of players who keep playing through faults, and note what the site acknowledged."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from threading import Event
from typing import NamedTuple, TypeVar

from tools.drills.open_board import OpenBoard
from tools.drills.player import AlreadyTaken, Board, Player, Refused, Unanswered

T = TypeVar("T")
PATIENCE_SECONDS = 120


class Move(NamedTuple):
    game_id: str
    seat: int
    number: int
    guess: str


@dataclass
class Ledger:
    """Kept by the players, and so owing nothing to the database."""

    moves: list[Move] = field(default_factory=list)
    taken_unanswered: list[Move] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)
    surprises: list[str] = field(default_factory=list)


class Pair:
    """Two friends, the first of whom always moves first."""

    def __init__(
        self, players: Sequence[Player], urls: Sequence[str], ledger: Ledger, seed: int
    ) -> None:
        self._players, self._urls, self._ledger = players, urls, ledger
        self._random = random.Random(seed)

    def play_until(self, stop: Event) -> None:
        try:
            while not stop.is_set():
                self._play_a_game(stop)
        except (Refused, Unanswered) as surprise:
            self._ledger.surprises.append(f"A player had to give up: {surprise}")

    def _play_a_game(self, stop: Event) -> None:
        first, second = self._players
        secrets = [self._code(), self._code()]
        invitation = self._insist(first, first.challenge, secret=secrets[0])
        path = self._insist(second, _accept, second, invitation, secrets[1])
        boards = [self._insist(player, player.open, path) for player in self._players]
        with (
            closing(OpenBoard(first, boards[0])) as firsts,
            closing(OpenBoard(second, boards[1])) as seconds,
        ):
            for page in (firsts, seconds):
                self._insist(page.player, page.listen)
            self._take_turns([firsts, seconds], secrets, stop)
            for page in (firsts, seconds):
                fresh = self._insist(page.player, page.player.open, path)
                if replace(page.board, stamp=fresh.stamp) != fresh:
                    self._ledger.surprises.append(
                        f"Left showing a stale board: {path} says '{page.board.headline}'"
                        f" for '{fresh.headline}'"
                    )

    def _take_turns(self, pages: list[OpenBoard], secrets: list[str], stop: Event) -> None:
        rounds = self._random.randint(2, 10)
        # A game that is left half played has turn mail that stays due.
        is_left = self._random.random() < 0.4

        seat = 0
        while (turn := pages[seat].board.turn) and not stop.is_set():
            if is_left and turn == rounds:
                return
            page, code = pages[seat], secrets[1 - seat] if turn >= rounds else self._code()
            move = Move(page.board.game_id, seat, turn, code)
            page.board, seat = self._guess(page.player, page.board, move), 1 - seat
            self._await_move(pages[seat])

    def _await_move(self, page: OpenBoard) -> None:
        player = page.player
        while not (page.board.turn or page.board.is_over) and self._insist(player, page.hears_news):
            page.board = self._insist(player, player.refresh, page.board)

    def _guess(self, player: Player, board: Board, move: Move) -> Board:
        """An unanswered guess is sent again, as a person would press the button again."""
        try:
            board = self._insist(player, player.guess, board, move.guess)
        except AlreadyTaken:
            self._ledger.taken_unanswered.append(move)
            board = self._insist(player, player.open, board.path)
        self._ledger.moves.append(move)
        return board

    def _insist(self, player: Player, action: Callable[..., T], *args: object, **named: str) -> T:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            # No request prefers a server, as behind a load balancer.
            player.move_to(self._random.choice(self._urls))
            try:
                return action(*args, **named)
            except Unanswered as failure:
                self._ledger.unanswered.append(str(failure))
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.3)

    def _code(self) -> str:
        return "".join(self._random.sample("123456789", 4))


def _accept(player: Player, invitation: str, secret: str) -> str:
    """The game's path. The invitation leads there even if it was accepted on an earlier try."""
    return str(player.post(invitation, {"secret": secret}).headers["Location"])
