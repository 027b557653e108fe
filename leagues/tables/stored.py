"""Teams and fixtures as plain values."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from leagues.models import Fixture
from leagues.results import games_won, score_of
from leagues.rules.standings import Score


class Stored(NamedTuple):
    """The columns that a result comes from. Models would take several times as long to load."""

    pk: int
    matchday_id: int
    slot: int | None
    first_id: int
    second_id: int
    state: str
    decision: str
    forfeit: str
    paper_first: int
    paper_second: int
    goes_on: int | None
    first_codes_left: int
    second_codes_left: int
    withdrawal_id: int | None
    by_closing_the_season: bool
    is_redrawn: bool
    match_id: str | None
    match__first_won: int | None
    match__second_won: int | None
    match__extra_games_needed: int | None

    @property
    def pair(self) -> tuple[int, int]:
        return self.first_id, self.second_id

    @property
    def award(self) -> str:
        return self.decision or self.forfeit

    @property
    def codes_left(self) -> tuple[int, int]:
        return self.first_codes_left, self.second_codes_left

    @property
    def is_settled(self) -> bool:
        return self.state == Fixture.State.SETTLED

    @property
    def has_begun(self) -> bool:
        """Its games have opened, or an organiser has given this very fixture a result."""
        is_incidental = self.withdrawal_id or self.by_closing_the_season
        return bool(self.match_id or (self.decision and not is_incidental))

    @property
    def games_played(self) -> tuple[int, int]:
        return self.match__first_won or 0, self.match__second_won or 0

    def score(self, game_count: int) -> Score | None:
        """None until it is settled, and if it is void."""
        if not self.is_settled:
            return None
        paper = self.paper_first, self.paper_second
        points = games_won(self.award, self.games_played, paper, game_count)
        return score_of(self.first_id, self.second_id, self.award, points)


@dataclass(frozen=True)
class Contestant:
    id: int
    name: str
    school: str
    division_id: int | None
    has_withdrawn: bool
    dropped_out: bool
    school_id: int | None
    cannot_come: bool  # To the knockout.


@dataclass(frozen=True)
class ListedFixture:
    """A fixture in a list."""

    id: int
    matchday: int
    first: Contestant
    second: Contestant
    score: Score | None
    status: str
    is_open: bool
    is_disputed: bool
    is_off: bool
    is_postponed: bool
    opens_at: datetime
    closes_at: datetime | None
    is_awarded: bool  # Its result is not the score of games played here.
    so_far: tuple[int, int] | None  # Games won, while it is being played.
    slot: int | None  # In a knockout.

    @property
    def has_games_to_see(self) -> bool:
        return self.is_open or bool(self.score and not self.is_awarded)

    @property
    def score_in_words(self) -> str:
        if not self.score:
            return ""
        if self.score.both_lose:
            return _("Both lose")
        return f"{self.score.first_won}\N{EN DASH}{self.score.second_won}"
