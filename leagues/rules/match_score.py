"""The score of a match, from the results of its games."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from games.rules import Ending, Fate, Outcome, Seat, Verdict

MOST_GAMES = 15
MOST_REPLAYS = 3
DRAW_REPLAYED = Outcome(Verdict.NO_RESULT, Ending.DRAW_REPLAYED)
NEEDLESS_REPLAY = Outcome(Verdict.NO_RESULT, Ending.NEEDLESS_REPLAY)
NOT_NEEDED = Outcome(Verdict.NO_RESULT, Ending.VOID)
ON_THE_BOARD = (Ending.CRACKED, Ending.LAST_TURN_BULLS, Ending.ROUND_LIMIT)


@dataclass(frozen=True)
class Played:
    """A game of a match. A party is named by the seat that it had in the first game."""

    number: int
    outcome: Outcome | None
    swapped: bool = False  # The second party moved first.
    resigned_match: Seat | None = None
    finished_early: frozenset[Seat] = frozenset()  # At own pace, with the other still guessing.

    @property
    def ending(self) -> Ending | None:
        return self.outcome.ending if self.outcome else None

    def is_finished_by(self, party: Seat) -> bool:
        return self.outcome is not None or party in self.finished_early

    def fate_of(self, party: Seat) -> Fate | None:
        return self.outcome and self.outcome.fate_of(party.other if self.swapped else party)

    @property
    def winner(self) -> Seat | None:
        return next((party for party in Seat if self.fate_of(party) == Fate.WON), None)

    @property
    def forfeiting(self) -> set[Seat]:
        """Who gave up the games to come. A ruling that awards them this one gives those back."""
        if self.ending in (Ending.TIME, Ending.FORFEITED):
            return {party for party in Seat if self.fate_of(party) == Fate.LOST}
        if self.resigned_match is not None and self.winner != self.resigned_match:
            return {self.resigned_match}
        return set()


@dataclass(frozen=True)
class MatchScore:
    points: tuple[int, int]
    forfeited_by: frozenset[Seat]
    is_over: bool
    next_number: int | None  # The game to start now, if one is due.
    length: int  # With the extra games that it has come to need.

    @property
    def leader(self) -> Seat | None:
        first, second = self.points
        if first == second:
            return None
        return Seat.FIRST if first > second else Seat.SECOND


def is_replayed(outcome: Outcome, replays_so_far: int) -> bool:
    """Under "draws are replayed". A draw given by a ruling or a closing date stands."""
    is_draw = outcome.verdict == Verdict.DRAW and outcome.ending in ON_THE_BOARD
    return is_draw and replays_so_far < MOST_REPLAYS


def counting_games(games: Sequence[Played]) -> list[Played]:
    """The one that counts for each number: its last replay, unless an earlier one has a winner."""
    counting: dict[int, Played] = {}
    for game in games:
        if game.number not in counting or counting[game.number].winner is None:
            counting[game.number] = game
    return list(counting.values())


def set_aside(games: Sequence[Played], length: int) -> list[Outcome | None]:
    """What each finished game counts as if it is not needed, and otherwise None."""
    counting = {game.number: game for game in counting_games(games)}
    decided: set[int] = set()
    outcomes: list[Outcome | None] = []
    for game in games:
        if game.number > length:
            outcomes.append(NOT_NEEDED)
        elif game is counting[game.number]:
            decided.add(game.number)
            outcomes.append(None)
        elif game.number in decided:
            outcomes.append(NEEDLESS_REPLAY)
        else:
            outcomes.append(DRAW_REPLAYED if game.fate_of(Seat.FIRST) == Fate.DRAWN else None)
    return outcomes


def forfeiting_before(games: Sequence[Played], number: int) -> set[Seat]:
    """Who gave up this game in an earlier one. At own pace, it may have begun by then."""
    earlier = (game for game in counting_games(games) if game.number < number)
    causes = (
        game.forfeiting for game in earlier if game.outcome and game.ending != Ending.FORFEITED
    )
    return next(filter(None, causes), set())


def is_queued(games: Sequence[Played], game: Played, party: Seat) -> bool:
    """At own pace, a party plays its games in order."""
    to_play = [each for each in games if not each.is_finished_by(party)]
    return game in to_play and any(each.number < game.number for each in to_play)


def match_score(
    games: Sequence[Played],
    *,
    length: int,
    extra_games: int = 0,
    closed: bool = False,
    gone: Collection[Seat] = (),
) -> MatchScore:
    """`games` are in the order begun. A `closed` match begins no more, and a party that is `gone`
    forfeits any that would begin. While it ends level, it grows by one of its `extra_games`."""
    for longer in range(length, length + extra_games + 1):
        score = _score([game for game in games if game.number <= longer], longer, closed, gone)
        is_stopped = len(score.forfeited_by) > 1 or (
            closed and all(game.number <= longer for game in games)
        )
        if not score.is_over or score.leader is not None or is_stopped:
            break
    return score


def _score(
    games: Sequence[Played], length: int, closed: bool, gone: Collection[Seat]
) -> MatchScore:
    counting = counting_games(games)
    latest = max(reversed(games), key=lambda game: game.number)
    # A match resigned in a replay stays resigned if a ruling makes that replay needless.
    last = replace(counting[-1], resigned_match=latest.resigned_match)
    to_come = length - last.number
    is_playing = any(game.outcome is None for game in games)
    forfeiting: set[Seat] = set()
    if to_come and latest.outcome:
        forfeiting = last.forfeiting or set(() if closed else gone)
    first, second = (
        sum(game.winner == party for game in counting)
        + (to_come if forfeiting == {party.other} else 0)
        for party in Seat
    )
    one_is_ready = any(all(game.is_finished_by(party) for game in games) for party in Seat)
    goes_on = bool(to_come) and one_is_ready and not (closed or forfeiting)
    return MatchScore(
        points=(first, second),
        forfeited_by=frozenset(forfeiting),
        is_over=not (is_playing or goes_on),
        next_number=last.number + 1 if goes_on else None,
        length=length,
    )
