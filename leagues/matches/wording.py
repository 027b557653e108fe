"""A match in words, for one of its parties."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from accounts.names import names_seen_by
from games.rules import Fate, Seat
from leagues.models import Match, Team
from leagues.results import Award, MatchResult
from leagues.rules.knockout import Decider


def party_names(match: Match, viewer: User | None) -> list[str]:
    names = names_seen_by(viewer, [party for party in match.parties if isinstance(party, User)])
    return [str(party) if isinstance(party, Team) else names[party.pk] for party in match.parties]


def describe_match(game_count: int) -> str:
    return _(
        "A match of %(count)s games (rounds), taking it in turns to go first. More wins takes the "
        "match. Running out of time also loses the games still to come."
    ) % {"count": game_count}


def standing(result: MatchResult, party: Seat) -> str:
    sentences = [_standing(result, party), *remarks(result, party)]
    values = {"mine": result.points[party], "theirs": result.points[party.other]}
    return " ".join(sentences) % values


def score_in_short(result: MatchResult, party: Seat) -> str:
    """For a list of games. A match with no result has no score."""
    if result.is_over:
        words = {
            Fate.WON: _("Match won %s"),
            Fate.DRAWN: _("Match drawn %s"),
            Fate.LOST: _("Match lost %s"),
        }
    else:
        words = {
            Fate.WON: _("You lead %s"),
            Fate.DRAWN: _("Level at %s"),
            Fate.LOST: _("You trail %s"),
        }
    text = words.get(result.fate_of(party))
    return text % f"{result.points[party]}\N{EN DASH}{result.points[party.other]}" if text else ""


def remarks(result: MatchResult, party: Seat) -> list[str]:
    if result.tie:
        return _how_a_level_tie_went(*result.tie, party)
    if not result.is_dropped:
        return []
    return [_("It does not count in the table, because one side has dropped out of the league.")]


def _how_a_level_tie_went(winner: Seat, decider: Decider, party: Seat) -> list[str]:
    reasons = {
        Decider.COUNT_BACK: _("Count-back decides: fewer codes left before each last guess wins."),
        Decider.SEED: _("Nothing else decides it, so the higher seed wins."),
        Decider.ORGANISER: _("The organiser has chosen the winner."),
    }
    if decider not in reasons:
        return []
    return [
        reasons[decider],
        _("That is you.") if winner == party else _("That is the other side."),
    ]


def _standing(result: MatchResult, party: Seat) -> str:
    if result.state == Match.State.ABORTED:
        return _("The match was called off.")
    if result.award == Award.VOID:
        return _("The match is void, so it does not count.")
    if result.award == Award.DOUBLE_FORFEIT:
        return _("Both sides lost the match, by double forfeit.")
    if not result.is_over:
        return {
            Fate.WON: _("You lead the match %(mine)s to %(theirs)s."),
            Fate.DRAWN: _("The match is level at %(mine)s to %(theirs)s."),
            Fate.LOST: _("You trail the match %(mine)s to %(theirs)s."),
        }[result.fate_of(party)]
    sentence = {
        Fate.WON: _("You won the match %(mine)s to %(theirs)s."),
        Fate.DRAWN: _("The match is drawn %(mine)s to %(theirs)s."),
        Fate.LOST: _("You lost the match %(mine)s to %(theirs)s."),
    }[result.fate_of(party)]
    how = _("It was played on paper.") if result.award == Award.PAPER else _("It was a walkover.")
    return f"{sentence} {how}" if result.award else sentence


def summary(result: MatchResult, names: Sequence[str], to_play: Sequence[int]) -> str:
    """For a referee, who is in neither party."""
    if result.fate_of(Seat.FIRST) == Fate.NO_RESULT:
        return _("no result")
    if result.award == Award.DOUBLE_FORFEIT:
        return _("a double forfeit")
    score = ", ".join(f"{name} {won}" for name, won in zip(names, result.points, strict=True))
    if to_play:
        text = _("%(score)s, with game %(number)s to play")
        return text % {"score": score, "number": to_play[0]}
    is_walkover = result.award in (Award.FIRST, Award.SECOND)
    return (_("a walkover: %s") if is_walkover else _("finished: %s")) % score


def games_not_played(count: int, forfeited_by: list[str]) -> str:
    if len(forfeited_by) == 1:
        sentence = ngettext(
            "%(name)s gave up the last game.", "%(name)s gave up the last %(count)s games.", count
        )
        return sentence % {"name": forfeited_by[0], "count": count}
    return ngettext(
        "The last game was not played.", "The last %(count)s games were not played.", count
    ) % {"count": count}
