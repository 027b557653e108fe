"""Entering a league. Once it is published, a new entry waits for an organiser to place it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from leagues import hooks
from leagues.models import Departure, Entry, League, Team
from leagues.models.league import MOST_ENTRIES
from leagues.models.naming import if_unconfirmed
from leagues.season import listing
from leagues.season.transactions import DRAFT, RUNNING, locked, may_manage
from leagues.teams import roster
from leagues.teams.names import new_name

MANAGER = "league"


class Lineup(NamedTuple):
    name: str
    players: Sequence[User]
    lesson: str = ""
    namer: User | None = None


def enter_alone(*, league: League, player: User) -> None:
    with _by_link(league, player) as league:
        if league.has_teams:
            raise Refused(_("This league is for teams. Start one or join one."))
        _insist_on_room(league, 1)
        league.entries.create(player=player)


def start_team(
    *, league: League, player: User, name: str, now: datetime, teammates: Sequence[User] = ()
) -> None:
    with _by_link(league, player) as league:
        if not league.has_teams:
            raise Refused(_("This league is for single players."))
        listing.insist_may_enter(league, teammates)
        for teammate in teammates:
            if league.entries.of(teammate).exists():
                raise Refused(_("%(name)s is in another team here.") % {"name": teammate})
        brought = Team.objects.independent().filter(captain=player).values_list("name", flat=True)
        name = free_name(league, name, stored=list(brought))
        add_teams(league, [Lineup(name, [player, *teammates], namer=player)], now)


def join_team(*, league: League, player: User, entry_id: int, now: datetime) -> None:
    with _by_link(league, player) as league:
        entry = league.entries.filter(pk=entry_id).first()
        if not (entry and entry.team and is_forming(league, entry)):
            raise Refused(_("That team cannot be joined now. Ask an organiser to add you."))
        insist_welcome(player, entry.players)
        roster.add_member(team=entry.team, player=player, now=now)


def leave(*, league: League, player: User, now: datetime) -> None:
    with locked(league.pk, DRAFT, RUNNING) as league:
        if league.is_for_schools:
            raise Refused(_("Your teacher chooses the teams."))
        for entry in league.entries.of(player):
            if not is_forming(league, entry):
                raise Refused(_("The season has started. Ask an organiser to take you out."))
            if entry.team and len(entry.players) > 1:
                roster.remove_member(team=entry.team, player=player, now=now)
            else:
                delete(entry)


def remove_entry(*, entry: Entry, by: User) -> None:
    with locked(entry.league_id, DRAFT, RUNNING) as league:
        if not (league.is_organised_by(by) or may_manage(league, entry, by)):
            raise PermissionDenied(_("Only the people who look after this team can remove it."))
        for current in league.entries.filter(pk=entry.pk):
            if not is_forming(league, current):
                raise Stale(_("That team has fixtures. It can be withdrawn instead."))
            delete(current)


def add_teams(
    league: League, lineups: Sequence[Lineup], now: datetime, *, school: int | None = None
) -> list[Entry]:
    """The caller holds the league's lock, and has checked the names and the players."""
    _insist_on_room(league, len(lineups))
    insist_on_room_at(league, school, len(lineups))
    teams = roster.create_teams(
        lineups=[(each.name, each.players) for each in lineups], managed_by=MANAGER, now=now
    )
    for team, lineup in zip(teams, lineups, strict=True):
        if namer := if_unconfirmed(lineup.namer):
            team.unconfirmed_namer = namer
            team.save(update_fields=["unconfirmed_namer"])
    return Entry.objects.bulk_create(
        Entry(league=league, team=team, school_id=school, lesson=lineup.lesson)
        for team, lineup in zip(teams, lineups, strict=True)
    )


def insist_on_room_at(league: League, school: int | None, more: int) -> None:
    """A team that has withdrawn leaves its place free. The caller holds the league's lock."""
    if school and league.teams_per_school:
        total = league.entries.active().filter(school=school).count() + more
        if total > league.teams_per_school:
            message = _("That makes %(total)s teams from one school. The limit here is %(most)s.")
            raise Refused(message % {"total": total, "most": league.teams_per_school})


def delete(entry: Entry) -> None:
    Departure.objects.bulk_create(
        Departure(user=player, league_id=entry.league_id) for player in entry.players
    )
    (entry.team or entry).delete()


def is_forming(league: League, entry: Entry) -> bool:
    """It has no fixtures yet, so it can change freely."""
    return league.is_draft or not entry.division_id


def names_taken(league: League, besides: Iterable[Entry] = ()) -> set[str]:
    others = league.entries.exclude(pk__in=[entry.pk for entry in besides]).exclude(team=None)
    return {name.casefold() for name in others.values_list("team__name", flat=True)}


def free_name(
    league: League, typed: str, *, besides: Entry | None = None, stored: Collection[str] = ()
) -> str:
    name = new_name(typed, stored=[*stored, str(besides or "")])
    if league.has_strangers:
        listing.insist_on_plain_name(name)
    if name.casefold() in names_taken(league, [besides] if besides else []):
        raise Refused(name_is_taken(name))
    return name


def name_is_taken(name: str) -> str:
    return _("Another team here is called %(name)s. Choose a different name.") % {"name": name}


def has_a_block(person: User, others: Iterable[User]) -> bool:
    return any(check(person, other) for other in others for check in hooks.are_blocked)


def insist_welcome(person: User, others: Iterable[User]) -> None:
    """For adults. The refusal does not say who blocked whom."""
    if has_a_block(person, others) or person.is_pupil or not person.is_active:
        raise Refused(_("%(name)s cannot be added here.") % {"name": person})


@contextmanager
def _by_link(league: League, player: User) -> Iterator[League]:
    token = league.join_token
    with locked(league.pk, DRAFT, RUNNING) as league:
        if not token or token != league.join_token or player.is_pupil:
            raise Refused(_("This link no longer works. Ask an organiser for a new one."))
        listing.insist_may_enter(league, [player])
        if league.entries.of(player).exists():
            raise Stale(_("You have entered this league already."))
        yield league


def _insist_on_room(league: League, more: int) -> None:
    total = league.entries.count() + more
    if total > MOST_ENTRIES:
        message = _("That makes %(total)s teams. A league can have %(most)s.")
        raise Refused(message % {"total": total, "most": MOST_ENTRIES})
