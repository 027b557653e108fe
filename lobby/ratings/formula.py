"""What one game does to two ratings: openskill's Bradley-Terry model, on Elo's scale."""

from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from games.rules import Verdict

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull


class Skill(NamedTuple):
    mean: float
    doubt: float  # The standard deviation.


# Little doubt, since skill differs little: perfect play is some 55 points above any fitting guess.
NEWCOMER = Skill(1500.0, 70.0)
LUCK = 123.0  # So that a lead of 400 points means odds of ten to one.
DRIFT = 3.0  # The doubt added by each game, so that a rating never sets hard.
# Each earlier game between the same two in this time leaves the next this share of its weight.
REPEATS_WITHIN, REPEAT_SHARE = timedelta(days=30), 0.75
# Any other verdict rates nobody. The lower rank is the better.
RANKS = {Verdict.FIRST_WINS: (0, 1), Verdict.SECOND_WINS: (1, 0), Verdict.DRAW: (0, 0)}


def after_game(first: Skill, second: Skill, verdict: Verdict, *, repeats: int = 0) -> list[Skill]:
    model, before = _model(), (first, second)
    teams = [[model.rating(*skill)] for skill in before]
    rated = model.rate(teams, ranks=[float(rank) for rank in RANKS[verdict]])
    # openskill's own weights share a result out within a team, and a low one enlarges a loss.
    weight = REPEAT_SHARE**repeats
    return [
        Skill(old.mean + weight * (new.mu - old.mean), old.doubt + weight * (new.sigma - old.doubt))
        for old, (new,) in zip(before, rated, strict=True)
    ]


@cache
def _model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull  # Only the worker needs it in memory.

    # The usual gamma slows the fall in doubt, for games of many players. Two need no such brake.
    return BradleyTerryFull(*NEWCOMER, beta=LUCK, tau=DRIFT, gamma=lambda *details: 1.0)
