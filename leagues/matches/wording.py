"""A match in words, for one of its parties."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from accounts.names import names_seen_by
from games.rules import Ending, Fate, Seat
from leagues.models import Match, Team
from leagues.rules.match_score import Played


def party_names(match: Match, viewer: User | None) -> list[str]:
    names = names_seen_by(viewer, [party for party in match.parties if isinstance(party, User)])
    return [party.name if isinstance(party, Team) else names[party.pk] for party in match.parties]


def describe_match(game_count: int) -> str:
    return _(
        "A match of %(count)s games (rounds), taking it in turns to go first. More wins takes the "
        "match. Running out of time also loses the games still to come."
    ) % {"count": game_count}


def standing(match: Match, party: Seat) -> str:
    mine, theirs = match.points[party], match.points[party.other]
    if match.state == Match.State.ABORTED:
        return _("The match was called off.")
    if match.state == Match.State.FINISHED:
        level = _("The match is drawn %(mine)s to %(theirs)s.")
        ahead = _("You won the match %(mine)s to %(theirs)s.")
        behind = _("You lost the match %(mine)s to %(theirs)s.")
    else:
        level = _("The match is level at %(mine)s to %(theirs)s.")
        ahead = _("You lead the match %(mine)s to %(theirs)s.")
        behind = _("You trail the match %(mine)s to %(theirs)s.")
    sentence = level if mine == theirs else ahead if mine > theirs else behind
    return sentence % {"mine": mine, "theirs": theirs}


def games_not_played(count: int, forfeited_by: list[str]) -> str:
    if len(forfeited_by) == 1:
        sentence = ngettext(
            "%(name)s gave up the last game.", "%(name)s gave up the last %(count)s games.", count
        )
        return sentence % {"name": forfeited_by[0], "count": count}
    return ngettext(
        "The last game was not played.", "The last %(count)s games were not played.", count
    ) % {"count": count}


def result_badge(played: Played, party: Seat, *, counts: bool) -> tuple[str, str]:
    """The label and its tone."""
    fate = played.fate_of(party)
    if not (fate and played.outcome):
        return _("In play"), "warning"
    if not counts:
        was_drawn = fate == Fate.DRAWN
        return _("Drawn, then replayed") if was_drawn else _("Does not count"), "quiet"
    on_time = played.outcome.ending == Ending.TIME
    return {
        Fate.WON: (_("Won on time") if on_time else _("Won"), "success"),
        Fate.DRAWN: (_("Drawn"), ""),
        Fate.LOST: (_("Lost on time") if on_time else _("Lost"), "error"),
        Fate.NO_RESULT: (_("No result"), "quiet"),
    }[fate]
