"""Playing games through the services, at moments in the past."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from accounts.models import User
from games.models import Game, Side
from games.rules import Clue, Options, score
from games.services import moves
from lobby.challenges import services as challenges
from lobby.models import FirstMove


@dataclass
class Board:
    """One game, and a clock that moves on by `pace` before each action."""

    game_id: str
    now: datetime
    pace: timedelta = timedelta(minutes=3)

    @property
    def game(self) -> Game:
        return Game.objects.get(pk=self.game_id)

    @property
    def path(self) -> str:
        return self.game.get_absolute_url()

    @property
    def mover(self) -> Side:
        return next(side for side in self.game.sides if side.owes)

    def later(self) -> datetime:
        self.now += self.pace
        return self.now

    def lock_secrets(self, *secrets: str) -> None:
        for side, text in zip(self.game.sides, secrets, strict=True):
            moves.lock_secret(
                game_id=self.game_id, player=speaker(side), text=text, now=self.later()
            )

    def play(self, *guesses: str) -> None:
        for text in guesses:
            self.guess(self.mover, text)

    def guess(self, side: Side, text: str, *, counted_as: Clue | None = None) -> Game:
        """Where clues are counted by hand, the other side gives the true one unless told."""
        number = side.next_turn_number
        game = moves.make_guess(
            game_id=self.game_id,
            player=speaker(side),
            text=text,
            number=number,
            confirmed=text,
            now=self.later(),
        )
        if not game.turns[-1].awaits_count:
            return game
        return moves.give_count(
            game_id=self.game_id,
            player=speaker(side.opponent),
            clue=counted_as or score(side.opponent.secret, game.turns[-1].guess),
            number=number,
            now=self.later(),
        )

    def play_out(self, random: Random) -> None:
        """To the end, as the computer's middle level would, which makes a person's slips."""
        from games.solver import Level
        from games.solver.players import choose_guess  # Loads numpy.

        game = self.game
        while not game.is_over:
            side = next(side for side in game.sides if side.owes)
            own = [(t.guess, t.clue) for t in game.turns if t.seat == side.seat and t.clue]
            game = self.guess(side, choose_guess(game.space, Level.MEDIUM, own, random))


def speaker(side: Side) -> User:
    assert side.spokesperson, "Only the computer's side has none."
    return side.spokesperson


def challenge(
    first: User,
    second: User,
    secrets: tuple[str, str],
    now: datetime,
    options: Options | None = None,
    pace: timedelta = Board.pace,
) -> Board:
    """The first challenges the second, who accepts."""
    offer = challenges.make_challenge(
        challenger=first,
        invitee=second,
        options=options or Options(),
        secret=secrets[0],
        first_move=FirstMove.ME,
        now=now,
    )
    game = challenges.accept(token=offer.token, player=second, secret=secrets[1], now=now + pace)
    return Board(game.pk, now + pace, pace)
