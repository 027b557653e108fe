"""A match's stored games, as the pure score needs them."""

from dataclasses import replace

from disputes.rules import Decision
from games.rules import Seat
from leagues.models import Match, MatchGame, Party, Team
from leagues.rules.match_score import MatchScore, Played, match_score


def entries_of(match: Match) -> list[MatchGame]:
    return list(match.entries.select_related("game__result"))


def as_played(entry: MatchGame) -> Played:
    result = entry.game.result
    played = Played(
        entry.number, result.outcome if result else None, entry.swapped, None, _early(entry)
    )
    if entry.resigned_match is None or _resignation_is_withdrawn(entry, played):
        return played
    return replace(played, resigned_match=Seat(entry.resigned_match))


def score_of(match: Match, entries: list[MatchGame]) -> MatchScore:
    return match_score(
        [as_played(entry) for entry in entries],
        length=match.game_count,
        extra_games=match.extra_games,
        closed=match.closed_at is not None,
        gone=[party for party in Seat if _is_gone(match.parties[party])],
    )


def _early(entry: MatchGame) -> frozenset[Seat]:
    if entry.game.is_over or not entry.game.own_pace:
        return frozenset()
    position = entry.game.position()
    return frozenset(party for party in Seat if not position.turns_left(entry.seat_of(party)))


def _resignation_is_withdrawn(entry: MatchGame, played: Played) -> bool:
    """One that the final check held came from a wronged side. It stands only if upheld."""
    if not entry.resignation_check:
        return False
    decisions = set(entry.resignation_check.rulings.values_list("decision", flat=True))
    if Decision.DISMISS in decisions:
        return False
    return Decision.STANDARD in decisions or played.winner in (None, entry.resigned_match)


def _is_gone(party: Party) -> bool:
    return bool(party.disbanded_at if isinstance(party, Team) else party.erased_at)
