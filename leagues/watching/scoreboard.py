"""A fixture as anyone may see it: teams' names, the score, and the sheets of one game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from games.models import Game
from games.rules import Seat
from games.spectating import WatchedSheet, watched_sheets
from leagues.models import Fixture, MatchGame
from leagues.results import result_of
from leagues.watching import wording

ROUNDS_ON_A_SCREEN = 8


@dataclass(frozen=True)
class GameLink:
    place: int  # Among the match's games and replays, from 1.
    title: str


@dataclass(frozen=True)
class Scoreboard:
    """Names, points and sheets are in the fixture's order, whoever moves first in this game."""

    league: str
    names: Sequence[str]
    news: str
    points: tuple[int, int] | None = None
    title: str = ""
    sheets: Sequence[WatchedSheet] = ()
    winner: int | None = None  # Of this game.
    other_games: list[GameLink] = field(default_factory=list)

    @property
    def columns(self) -> list[tuple[str, WatchedSheet]]:
        return list(zip(self.names, self.sheets, strict=False))

    @property
    def rounds_off_screen(self) -> int:
        return max(len(sheet.rows) for sheet in self.sheets) - ROUNDS_ON_A_SCREEN


def scoreboard_of(fixture_id: int, now: datetime, *, place: int | None = None) -> Scoreboard:
    """It follows the match from game to game, unless `place` names a finished one."""
    fixture = Fixture.objects.named().select_related("league", "match").get(pk=fixture_id)
    league, names = fixture.league.name, [str(fixture.first), str(fixture.second)]
    if not (match := fixture.match):
        return Scoreboard(league, names, wording.not_played_here(fixture))
    result = result_of(match)
    entries = list(match.entries.select_related("game__result"))
    finished = {at: entry for at, entry in enumerate(entries, 1) if entry.game.is_over}
    entry = finished.get(place or 0) or _latest(entries)
    if not entry:
        return Scoreboard(league, names, wording.at_own_pace())

    game, seats = entry.game, [entry.seat_of(party) for party in Seat]
    by_seat = watched_sheets(game, now)
    sheets = [by_seat[seat] for seat in seats]
    winner = game.outcome.winner if game.outcome else None
    news = [wording.state_of(game, [names[entry.party_in(seat)] for seat in Seat])]
    if result.is_over and (
        match.game_count > 1 or len(entries) > 1 or result.award or winner is None
    ):
        news.append(wording.match_over(result, names, is_knockout=fixture.is_knockout))
    elif not result.is_over and game.is_over and not place:
        news.append(wording.at_own_pace() if match.own_pace else wording.next_game(entries[-1]))
    return Scoreboard(
        league=league,
        names=names,
        news=" ".join(news),
        points=result.points,
        title=wording.title(entry, match.game_count) if len(entries) + match.game_count > 2 else "",
        sheets=sheets,
        winner=None if winner is None else entry.party_in(winner).value,
        other_games=[
            GameLink(at, wording.title(other, match.game_count))
            for at, other in finished.items()
            if other is not entry
        ],
    )


def _latest(entries: list[MatchGame]) -> MatchGame | None:
    """A finished game stays up until the next has a guess, or nobody would see how it ended."""
    open_to_view = [entry for entry in entries if entry.game.can_be_watched]
    if len(open_to_view) > 1 and _is_empty(open_to_view[-1].game):
        return open_to_view[-2]
    return open_to_view[-1] if open_to_view else None


def _is_empty(game: Game) -> bool:
    return not (game.is_over or game.turns)
