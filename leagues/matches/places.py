"""Where each of a list of games stands in its league and its match, in one query."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from core import sql
from games.rules import Seat
from leagues.matches.wording import score_in_short
from leagues.results import MatchResult, games_won

PLACES = """
    SELECT
        entry.game_id, entry.number, entry.swapped, played.game_count, played.state,
        played.first_won, played.second_won,
        fixture.decision, fixture.forfeit, fixture.paper_first, fixture.paper_second,
        league.name AS league, played.extra_games_needed
    FROM leagues_matchgame entry
    JOIN leagues_match played ON played.id = entry.match_id
    LEFT JOIN leagues_fixture fixture ON fixture.match_id = played.id
    LEFT JOIN leagues_league league ON league.id = fixture.league_id
    WHERE entry.game_id IN ({games})
"""


@dataclass(frozen=True)
class Place:
    league: str | None
    is_only_game: bool
    number: int
    game_count: int
    result: MatchResult
    party: Seat  # The reader's.

    def __str__(self) -> str:
        if self.is_only_game:
            return self.league or ""
        if self.number > self.game_count:
            game = _("Extra game")
        else:
            game = _("Game %(number)s of %(game_count)s") % vars(self)
        return " · ".join(
            filter(None, [self.league, game, score_in_short(self.result, self.party)])
        )


def places_of(seats: Mapping[str, int]) -> dict[str, Place]:
    """From the reader's seat in each game, by its id. A friendly of one game is left out."""
    if not seats:
        return {}
    named = {f"game{n}": game_id for n, game_id in enumerate(seats)}
    places = {}
    for row in sql.select(PLACES.format(games=", ".join(f"%({n})s" for n in named)), **named):
        is_only_game = row["game_count"] + row["extra_games_needed"] == 1
        if is_only_game and not row["league"]:
            continue
        award = row["decision"] or row["forfeit"] or ""
        played, paper = (
            (row["first_won"], row["second_won"]),
            (row["paper_first"], row["paper_second"]),
        )
        points = games_won(award, played, paper, row["game_count"])
        seat = Seat(seats[row["game_id"]])
        places[row["game_id"]] = Place(
            league=row["league"],
            is_only_game=is_only_game,
            number=row["number"],
            game_count=row["game_count"],
            result=MatchResult(row["state"], points, award),
            party=seat.other if row["swapped"] else seat,
        )
    return places
