"""What a match or a fixture came to. Pages, mail, files and the table all ask here."""

from dataclasses import dataclass
from typing import Protocol

from games.rules import Fate, Seat
from leagues.models import Fixture, Match, Seed
from leagues.rules.knockout import Decider, who_goes_on
from leagues.rules.standings import Score

Award = Fixture.Award
LEAGUE = "league"  # The origin of a fixture's match.

Points = tuple[int, int]


@dataclass(frozen=True)
class MatchResult:
    state: str
    points: Points
    award: str = ""
    is_decided: bool = False  # By an organiser, and not by what happened in play.
    is_dropped: bool = False  # A team has taken its results out of the table.
    tie: tuple[Seat, Decider] | None = None  # In a knockout, once it is over: who won, and why.

    @property
    def is_over(self) -> bool:
        return self.state != Match.State.LIVE

    def fate_of(self, party: Seat) -> Fate:
        """As things stand, if it is not over."""
        score = score_of(Seat.FIRST, Seat.SECOND, self.award, self.points)
        if not score or self.state == Match.State.ABORTED:
            return Fate.NO_RESULT
        return score.seen_by(party)[0]


def result_of(match: Match) -> MatchResult:
    if match.origin != LEAGUE:
        return MatchResult(match.state, match.points)
    fixture = Fixture.objects.select_related("first", "second").get(match=match)
    award = fixture.award
    paper = fixture.paper_first, fixture.paper_second
    points, tie = games_won(award, match.points, paper, match.game_count), None
    if fixture.is_knockout and fixture.is_settled and not fixture.is_redrawn:
        seeds = Seed.objects.filter(entry__in=[fixture.first_id, fixture.second_id])
        higher = seeds.values_list("entry", flat=True).first()
        higher_seed = Seat.SECOND if higher == fixture.second_id else Seat.FIRST
        tie = winner_of_tie(fixture, points, higher_seed, match.extra_games_needed)
    return MatchResult(
        state=match.state,
        points=points,
        tie=tie,
        award=award,
        is_decided=bool(fixture.decision),
        is_dropped=fixture.first.dropped_out or fixture.second.dropped_out,
    )


class SettledTie(Protocol):
    """A fixture, or its columns."""

    @property
    def award(self) -> str: ...
    @property
    def goes_on(self) -> int | None: ...
    @property
    def codes_left(self) -> Points: ...
    @property
    def by_closing_the_season(self) -> bool: ...


def winner_of_tie(
    fixture: SettledTie, points: Points, higher_seed: Seat, extra_games: int
) -> tuple[Seat, Decider] | None:
    """Nobody wins one that closing the season voided."""
    if fixture.by_closing_the_season:
        return None
    was_played = not fixture.award
    return who_goes_on(
        points,
        higher_seed=higher_seed,
        had_extra_games=was_played and extra_games > 0,
        organisers_choice=None if fixture.goes_on is None else Seat(fixture.goes_on),
        codes_left=fixture.codes_left if was_played else None,
    )


def games_won(award: str, played: Points, paper: Points, game_count: int) -> Points:
    points: dict[str, Points] = {
        "": played,
        Award.FIRST: (game_count, 0),
        Award.SECOND: (0, game_count),
        Award.PAPER: paper,
    }
    return points.get(award, (0, 0))


def score_of(first: int, second: int, award: str, points: Points) -> Score | None:
    """None for a void fixture."""
    if award == Award.VOID:
        return None
    return Score(first, second, *points, both_lose=award == Award.DOUBLE_FORFEIT)
