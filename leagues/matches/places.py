"""Where each of a list of games stands in its match, in one query."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from core import sql
from leagues.results import Award, games_won

PLACES = """
    SELECT
        entry.game_id, entry.number, entry.swapped, played.game_count,
        played.first_won, played.second_won,
        fixture.decision, fixture.forfeit, fixture.paper_first, fixture.paper_second
    FROM leagues_matchgame entry
    JOIN leagues_match played ON played.id = entry.match_id
    LEFT JOIN leagues_fixture fixture ON fixture.match_id = played.id
    WHERE entry.game_id IN ({games}) AND played.game_count + played.extra_games_needed > 1
"""


@dataclass(frozen=True)
class Place:
    number: int
    game_count: int
    score: tuple[int, int] | None  # The reader's first. A void match has none.

    def __str__(self) -> str:
        game = _("Game %(number)s of %(game_count)s")
        if self.number > self.game_count:
            game = _("Extra game")
        if not self.score:
            return game % vars(self)
        mine, theirs = self.score
        score = _("Match: you %(mine)s, them %(theirs)s") % {"mine": mine, "theirs": theirs}
        return f"{game % vars(self)} · {score}"


def places_of(seats: Mapping[str, int]) -> dict[str, Place]:
    """From the reader's seat in each game, by its id. A match of one game is left out."""
    if not seats:
        return {}
    named = {f"game{n}": game_id for n, game_id in enumerate(seats)}
    places = {}
    for row in sql.select(PLACES.format(games=", ".join(f"%({n})s" for n in named)), **named):
        award = row["decision"] or row["forfeit"] or ""
        played, paper = (
            (row["first_won"], row["second_won"]),
            (row["paper_first"], row["paper_second"]),
        )
        first, second = games_won(award, played, paper, row["game_count"])
        is_first = bool(seats[row["game_id"]]) == bool(row["swapped"])
        score = (first, second) if is_first else (second, first)
        places[row["game_id"]] = Place(
            row["number"], row["game_count"], None if award == Award.VOID else score
        )
    return places
