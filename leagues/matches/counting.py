"""Making each game count as its match says, and telling the players of any change."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from games.models import Game
from games.rules import Ending, Fate, Outcome, Seat, Verdict
from games.services import endings, notices
from games.services.pages import refresh_pages
from leagues.matches.scoring import as_played, entries_of
from leagues.models import Match, MatchGame
from leagues.results import Award, MatchResult, result_of
from leagues.rules.match_score import counting_games, set_aside

ENDINGS: dict[str, Ending] = {
    Award.FIRST: Ending.WALKOVER,
    Award.SECOND: Ending.WALKOVER,
    Award.DOUBLE_FORFEIT: Ending.DOUBLE_FORFEIT,
    Award.VOID: Ending.VOID,
    Award.PAPER: Ending.PAPER,
}


@contextmanager
def announcing(*match_ids: str | None, now: datetime, told: Game | None = None) -> Iterator[None]:
    """Put this around any change to what these locked matches came to.

    `told` is a game whose players are about to get mail that gives their match's result anyway.
    """
    matches = Match.objects.filter(pk__in=[pk for pk in match_ids if pk])
    before = {match.pk: result_of(match) for match in matches}
    yield
    for match in matches.all():
        result, entries = result_of(match), entries_of(match)
        _count_games(entries, result, match.length, now)
        if result == before[match.pk]:
            continue
        # Every page shows the score.
        refresh_pages(*(side for entry in entries for side in entry.game.sides))
        known = [entry for entry in entries if entry.game.times_told]
        if before[match.pk].is_over and known:
            last = max(known, key=lambda entry: (entry.game.finished_at, entry.pk)).game
            if last != told:
                notices.tell_result(last, now)


def _count_games(entries: list[MatchGame], result: MatchResult, length: int, now: datetime) -> None:
    games = [as_played(entry) for entry in entries]
    counting = [game for game in counting_games(games) if game.number <= length]
    for entry, played, outcome in zip(entries, games, set_aside(games, length), strict=True):
        if not played.outcome:
            continue
        if result.award and any(played is each for each in counting):
            outcome = _as_awarded(entry, result, is_last=played is counting[-1])
            # Where play itself gave the walkover, its own ending says more.
            if not result.is_decided and outcome.verdict == played.outcome.verdict:
                outcome = None
        endings.count_as(entry.game, outcome, now)


def _as_awarded(entry: MatchGame, result: MatchResult, *, is_last: bool) -> Outcome:
    """A score from paper does not say who won which game, so the last stands for them all."""
    if result.award == Award.PAPER and not is_last:
        return Outcome(Verdict.NO_RESULT, Ending.PAPER)
    verdicts = {
        (Fate.WON, Fate.LOST): Verdict.FIRST_WINS,
        (Fate.LOST, Fate.WON): Verdict.SECOND_WINS,
        (Fate.DRAWN, Fate.DRAWN): Verdict.DRAW,
        (Fate.LOST, Fate.LOST): Verdict.BOTH_LOSE,
        (Fate.NO_RESULT, Fate.NO_RESULT): Verdict.NO_RESULT,
    }
    first, second = (result.fate_of(entry.party_in(seat)) for seat in Seat)
    return Outcome(verdicts[first, second], ENDINGS[result.award])
