"""A match's stored games, as the pure score needs them."""

from disputes.rules import Decision
from games.rules import Seat
from leagues.models import Match, MatchGame, Party, Team
from leagues.rules.match_score import MatchScore, Played, match_score


def entries_of(match: Match) -> list[MatchGame]:
    return list(match.entries.select_related("game__result"))


def as_played(entry: MatchGame) -> Played:
    result = entry.game.result
    return Played(entry.number, result.outcome if result else None, entry.swapped, _resigner(entry))


def score_of(match: Match, entries: list[MatchGame]) -> MatchScore:
    return match_score(
        [as_played(entry) for entry in entries],
        length=match.game_count,
        closed=match.closed_at is not None,
        gone=[party for party in Seat if _is_gone(match.parties[party])],
    )


def _resigner(entry: MatchGame) -> Seat | None:
    if entry.resigned_match is None:
        return None
    # The standard ruling withdraws a held resignation, of the match as well as of the game.
    check = entry.resignation_check
    if check and check.rulings.filter(decision=Decision.STANDARD).exists():
        return None
    return Seat(entry.resigned_match)


def _is_gone(party: Party) -> bool:
    return bool(party.disbanded_at if isinstance(party, Team) else party.erased_at)
