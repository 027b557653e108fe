"""Changing a team's players, spokesperson or name. Live games follow at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games.models import Game, Member
from leagues import hooks
from leagues.locks import lock_teams
from leagues.models import Act, Entry, League, Match, Team
from leagues.models.teams import FEWEST_MEMBERS
from leagues.season import listing, team_names
from leagues.season.log_writing import record
from leagues.season.transactions import DRAFT, RUNNING, locked, may_manage
from leagues.setup.entering import free_name, insist_welcome
from leagues.teams import roster


def substitute(
    *,
    entry: Entry,
    leaving: User | None,
    joining: User | None,
    by: User,
    reason: str,
    now: datetime,
) -> None:
    """Either may be left out. Someone who joins from another team in the league leaves that."""
    with _managing(entry, by) as (league, team):
        rivals = league.entries.of(joining).values("team") if joining else []
        lock_teams([team, *Team.objects.filter(pk__in=rivals)])
        players = team.players
        if not (leaving or joining) or joining in players or (leaving and leaving not in players):
            raise Refused(_("Choose a player who is in the team, one who is not, or both."))
        if joining:
            _insist_not_a_rival(team, joining)
            if not (league.is_for_schools or league.entries.of(joining).exists()):
                listing.insist_acquainted(joining, by)
            _release(league, entry, joining, now)
        else:
            _insist_on_spare_player(league, entry)
        if leaving and joining:
            roster.substitute(team=team, leaving=leaving, joining=joining, now=now)
        elif joining:
            roster.add_member(team=team, player=joining, now=now)
        elif leaving:
            roster.remove_member(team=team, player=leaving, now=now)
        _record(league, Act.LINEUP, entry, by, now, reason, leaving=leaving, joining=joining)


def name_spokesperson(
    *, entry: Entry, player: User | None, by: User, reason: str, now: datetime
) -> None:
    with _managing(entry, by) as (league, team):
        roster.name_spokesperson(team=team, player=player)
        _record(league, Act.SPOKESPERSON, entry, by, now, reason, joining=player)


def rename(*, entry: Entry, name: str, by: User, reason: str, now: datetime) -> None:
    """An organiser picks a ready-made name for another school's team.

    A typed one would have to be checked against that school's pupils, and a refusal would give
    their names away.
    """
    with locked(entry.league_id, DRAFT, RUNNING) as league:
        if entry.team_id and may_manage(league, entry, by):
            name = free_name(league, name, besides=entry)
            team_names.refuse_pupils_names(entry.school_id, [name])
        elif not (entry.team_id and league.is_organised_by(by)):
            raise PermissionDenied(_("Only the people who look after this team can change it."))
        elif name not in team_names.names_offered(entry):
            raise Refused(_("Choose one of the names in the list."))
        team_names.set_name(Team.objects.get(pk=entry.team_id), name, by)
        # The reason is for the writer's own school, since it may speak of a child there.
        if league.is_running:
            own = {"school_id": entry.school_id} if may_manage(league, entry, by) else {}
            record(league, Act.RENAME, by, now, reason, entry=entry, **own)


def pupils_for(entry: Entry) -> list[User]:
    """Everyone who may play for a school's team."""
    return [pupil for find in hooks.pupils if entry.school_id for pupil in find(entry.school_id)]


@contextmanager
def _managing(entry: Entry, by: User) -> Iterator[tuple[League, Team]]:
    with locked(entry.league_id, DRAFT, RUNNING) as league:
        if not (entry.team_id and may_manage(league, entry, by)):
            raise PermissionDenied(_("Only the people who look after this team can change it."))
        yield league, Team.objects.get(pk=entry.team_id)


def _insist_not_a_rival(team: Team, player: User) -> None:
    """They would have to sit the game out, and both teams would be a player short."""
    live = Game.objects.live().filter(match_entry__match__in=Match.objects.of(team))
    for member in Member.objects.filter(game__in=live, user=player).select_related("side"):
        entry = member.game.match_entry
        if entry.match.parties[entry.party_in(member.side.seat)] != team:
            message = _(
                "That player has been on the other side of a game that %(team)s is still "
                "playing. Choose someone else, or wait until it is over."
            )
            raise Refused(message % {"team": team.name})


def _release(league: League, entry: Entry, player: User, now: datetime) -> None:
    """Check that they may join, and take them out of any other team."""
    if not league.is_for_schools:
        insist_welcome(player, entry.players)
        listing.insist_may_enter(league, [player])
    elif player not in pupils_for(entry):
        raise Refused(_("Only this school's own pupils can play for its teams."))
    for other in league.entries.of(player).named():
        assert other.team
        _insist_on_spare_player(league, other)
        roster.remove_member(team=other.team, player=player, now=now)


def _insist_on_spare_player(league: League, entry: Entry) -> None:
    is_playing = league.is_running and entry.division_id and not entry.withdrawn_at
    if is_playing and len(entry.players) <= FEWEST_MEMBERS:
        message = _("That would leave %(team)s with under two players. Add a player to it first.")
        raise Refused(message % {"team": entry})


def _record(
    league: League, act: Act, entry: Entry, by: User, now: datetime, reason: str, **people: Any
) -> None:
    if league.is_running:
        record(league, act, by, now, reason, entry=entry, school_id=entry.school_id, **people)
