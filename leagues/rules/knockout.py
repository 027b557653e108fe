"""A knockout's bracket, and who goes on from a tie."""

from collections.abc import Hashable, Mapping, Sequence
from enum import StrEnum, auto
from typing import TypeVar

from games.rules import Position, Seat, score
from leagues.rules.matching import cheapest_pairs

T = TypeVar("T", bound=Hashable)

EXTRA_GAMES = 3


class Decider(StrEnum):
    """Why a team went on from a tie."""

    BYE = auto()
    GAMES = auto()
    EXTRA_GAME = auto()
    ORGANISER = auto()
    COUNT_BACK = auto()
    SEED = auto()


def rounds_needed(team_count: int) -> int:
    return max(team_count - 1, 0).bit_length()


def bracket(
    seeds: Sequence[T], divisions: Mapping[T, Hashable] | None = None
) -> list[tuple[T, T | None]]:
    """The first round in bracket order, as `(higher seed, lower seed or None)`.

    The winners of neighbouring pairs meet. Given each team's division, lower seeds change places
    as little as will keep the teams of one division apart.

    >>> bracket("ABCDEF")
    [('A', None), ('D', 'E'), ('B', None), ('C', 'F')]
    """
    higher = [0] if seeds else []
    while 2 * len(higher) < len(seeds):
        higher = [each for seed in higher for each in (seed, 2 * len(higher) - 1 - seed)]
    last = 2 * len(higher) - 1
    rivals = {seed: last - seed for seed in higher if last - seed < len(seeds)}
    if divisions:
        rivals = _kept_apart(rivals, [divisions[team] for team in seeds])
    return [(seeds[seed], seeds[rivals[seed]] if seed in rivals else None) for seed in higher]


def _kept_apart(rivals: dict[int, int], divisions: Sequence[Hashable]) -> dict[int, int]:
    costs = {
        (seed, rival): (divisions[seed] == divisions[rival], (rival - usual) ** 2)
        for seed, usual in rivals.items()
        for rival in rivals.values()
    }
    return dict(cheapest_pairs(costs))


def who_goes_on(
    games: tuple[int, int],
    *,
    higher_seed: Seat,
    had_extra_games: bool = False,
    organisers_choice: Seat | None = None,
    codes_left: tuple[int, int] | None = None,
) -> tuple[Seat, Decider]:
    """`games` are level in a double forfeit or a void, which have no count-back."""
    if games[0] != games[1]:
        winner = Seat(games.index(max(games)))
        return winner, Decider.EXTRA_GAME if had_extra_games else Decider.GAMES
    if organisers_choice is not None:
        return organisers_choice, Decider.ORGANISER
    if codes_left and codes_left[0] != codes_left[1]:
        return Seat(codes_left.index(min(codes_left))), Decider.COUNT_BACK
    return higher_seed, Decider.SEED


def codes_left(position: Position, seat: Seat) -> int:
    """For count-back: how many codes fitted this side's true clues before its last guess."""
    left: Sequence[str] = position.space.codes()
    guesses = [turn for turn in position.turns_of(seat) if not turn.lost]
    for turn in guesses[:-1]:
        clue = position.true_clue(turn)
        left = [code for code in left if score(code, turn.guess) == clue]
    return len(left)
