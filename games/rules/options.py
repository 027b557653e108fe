from dataclasses import dataclass

from games.rules.codes import Variant

THREE_STRIKES_ROUNDS = 10
OPEN_ENDED_ROUNDS = 100
TURN_MINUTES = (1, 2, 5)


@dataclass(frozen=True, kw_only=True)
class Options:
    """What both sides agree before play. The defaults are the classic game."""

    variant: Variant = Variant.CLASSIC
    leading_zero: bool = False
    instant_win: bool = False
    three_strikes: bool = False
    repeat_loses_turn: bool = False
    replay_draws: bool = False
    by_hand: bool = False
    casual: bool = False
    own_pace: bool = False
    turn_days: int | None = 3
    turn_minutes: int | None = None  # Takes the place of `turn_days`.

    def __post_init__(self) -> None:
        if self.turn_minutes is not None:
            if self.turn_minutes not in TURN_MINUTES:
                raise ValueError(f"A clock of minutes gives one of {TURN_MINUTES} for a turn.")
            object.__setattr__(self, "turn_days", None)

    @property
    def round_limit(self) -> int:
        return THREE_STRIKES_ROUNDS if self.three_strikes else OPEN_ENDED_ROUNDS
