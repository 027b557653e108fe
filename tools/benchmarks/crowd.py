"""300 players for five minutes, each polling every 2 seconds and guessing every 20."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from random import Random
from statistics import quantiles

from tools.benchmarks.mail_sink import mail_sink
from tools.benchmarks.report import within
from tools.benchmarks.site import Site, new_site
from tools.benchmarks.workload import MISSES, ROUNDS, SECRETS
from tools.drills.player import Board, Player, Refused, Unanswered

PLAYERS = 300
SECONDS = 300
POLL_EVERY = 2
GUESS_EVERY = 20
MEGABYTE = 2**20


@dataclass
class Pair:
    """What two friends tell each other between games."""

    invitation: str = ""
    game_path: str = ""


@dataclass
class Seat:
    """One player's part. The first mover wins in a few rounds, and challenges the other again."""

    player: Player
    board: Board
    moves_first: bool
    pair: Pair
    random: Random
    polls: int = 0
    games: int = 0
    guess_seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def play(self, start: float) -> None:
        poll_at = start + self.random.uniform(0, POLL_EVERY)
        guess_at = start + self.random.uniform(0, GUESS_EVERY)
        while poll_at < start + SECONDS:
            time.sleep(max(0, poll_at - time.monotonic()))
            poll_at += POLL_EVERY
            try:
                self.board = self.player.refresh(self.board)
                self.polls += 1
                if self.board.is_over:
                    self._play_again()
                if self.board.turn and time.monotonic() >= guess_at:
                    guess_at += GUESS_EVERY
                    self._guess(self.board.turn)
            except (Refused, Unanswered) as error:
                self.errors.append(str(error))

    def _guess(self, turn: int) -> None:
        cracks = self.moves_first and turn >= self.random.randint(4, ROUNDS)
        code = SECRETS[1] if cracks else self.random.choice(MISSES)
        sent = time.monotonic()
        self.board = self.player.guess(self.board, code)
        self.guess_seconds.append(time.monotonic() - sent)

    def _play_again(self) -> None:
        pair = self.pair
        if not self.moves_first:
            if pair.invitation and not pair.game_path:
                self.board = self.player.accept(pair.invitation, secret=SECRETS[1])
                pair.game_path = self.board.path
        elif not pair.invitation:
            self.games += 1
            pair.invitation = self.player.challenge(secret=SECRETS[0])
        elif pair.game_path:
            self.board = self.player.open(pair.game_path)
            pair.invitation = pair.game_path = ""


def seat_pair(site: Site, number: int) -> list[Seat]:
    first, second, pair = site.sign_in(number), site.sign_in(number + 1), Pair()
    theirs = second.accept(first.challenge(secret=SECRETS[0]), secret=SECRETS[1])
    return [
        Seat(first, first.open(theirs.path), True, pair, Random(number)),
        Seat(second, theirs, False, pair, Random(number + 1)),
    ]


def main() -> bool:
    with (
        mail_sink() as (email_url, _),
        new_site(players=PLAYERS, EMAIL_URL=email_url, WEB_PROCESSES="2") as site,
        site.serving(),
        ThreadPoolExecutor(PLAYERS) as pool,
    ):
        seats = [seat for number in range(0, PLAYERS, 2) for seat in seat_pair(site, number)]
        start = time.monotonic() + 1
        playing = [pool.submit(seat.play, start) for seat in seats]
        megabytes = []
        while wait(playing, timeout=5).not_done:
            megabytes.append(max(web.memory_info().rss for web in site.web_processes()) / MEGABYTE)
        for each in playing:
            each.result()

    errors = [error for seat in seats for error in seat.errors]
    guesses = [seconds * 1000 for seat in seats for seconds in seat.guess_seconds]
    polls, games = sum(seat.polls for seat in seats), sum(seat.games for seat in seats)
    done = f"{polls:,} polls, {len(guesses):,} guesses, {games} games finished"
    due = PLAYERS * SECONDS / GUESS_EVERY
    halfway = megabytes[len(megabytes) // 2]
    return all(
        [
            within("crowd: errors", len(errors), 0, note=" ".join([done, *errors[:3]])),
            # A guess that falls due in the last moments may still be waiting for its turn.
            within("crowd: guesses due but not made", 100 * (1 - len(guesses) / due), 2, "%"),
            within("crowd: 95% of guesses", quantiles(guesses, n=20)[-1], 150, " ms"),
            within("crowd: largest web process", max(megabytes), 150, " MB"),
            within("crowd: growth in the second half", megabytes[-1] - halfway, 5, " MB"),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
