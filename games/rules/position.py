"""A game as it stands: the options, the secrets and the turns that no ruling has struck."""

from dataclasses import dataclass, field, replace
from enum import IntEnum

from games.rules.codes import CodeSpace
from games.rules.options import Options
from games.rules.scoring import Clue, score


class Seat(IntEnum):
    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Seat":
        return Seat(1 - self)


@dataclass(frozen=True)
class Turn:
    """A guess, with the clue that its maker now holds. A lost turn never gets one."""

    seat: Seat
    guess: str = field(repr=False)
    clue: Clue | None = None
    lost: bool = False

    @property
    def awaits_count(self) -> bool:
        return self.clue is None and not self.lost


@dataclass(frozen=True)
class Position:
    options: Options
    # By seat; empty until chosen. Left out of the repr, which error reports print.
    secrets: tuple[str, str] = field(default=("", ""), repr=False)
    turns: tuple[Turn, ...] = ()
    blocked_words: frozenset[str] = frozenset()
    # The first side only guesses, and the second only keeps a secret.
    is_solo: bool = False

    @property
    def space(self) -> CodeSpace:
        return CodeSpace(self.options.variant, self.options.leading_zero, self.blocked_words)

    def after(self, turn: Turn) -> "Position":
        return replace(self, turns=(*self.turns, turn))

    def turns_of(self, seat: Seat) -> list[Turn]:
        return [turn for turn in self.turns if turn.seat == seat]

    def true_clue(self, turn: Turn) -> Clue | None:
        return None if turn.lost else score(self.secrets[turn.seat.other], turn.guess)

    def crack_round(self, seat: Seat) -> int | None:
        """The round in which this side guessed the other's secret, if it has."""
        guesses = [turn.guess for turn in self.turns_of(seat)]
        secret = self.secrets[seat.other]
        return guesses.index(secret) + 1 if secret in guesses else None

    def turns_left(self, seat: Seat) -> int:
        """How many more guesses this side may make, as things stand."""
        if self.crack_round(seat) or (self.is_solo and seat == Seat.SECOND):
            return 0
        last_round = self.options.round_limit
        round_to_match = self.crack_round(seat.other)
        # At own pace a side plays on: stopping it would tell it about the other's sheet.
        if round_to_match and not self.options.own_pace:
            loses_a_shared_round = self.options.instant_win and seat == Seat.SECOND
            last_round = round_to_match - 1 if loses_a_shared_round else round_to_match
        return max(0, last_round - len(self.turns_of(seat)))
