"""Pupils' places in league teams: giving back those that were lost, and handing them on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from accounts.models import User
from leagues.models import Act, Entry, League, Membership, Team
from leagues.models.teams import MOST_MEMBERS
from leagues.season.log_writing import record
from leagues.teams import roster
from schools.models import School


class Place(NamedTuple):
    team_id: int
    is_spokesperson: bool


def places_in(school: School) -> dict[int, list[Place]]:
    """By pupil."""
    places = defaultdict(list)
    memberships = Membership.objects.filter(user__pupil__school=school)
    for pupil, team, speaker in memberships.values_list("user", "team", "team__spokesperson"):
        places[pupil].append(Place(team, speaker == pupil))
    return places


def give_back(places: Mapping[User, Sequence[Place]], now: datetime) -> None:
    """Unless the season is over, the team is gone or full, or they have another in that league."""
    unfinished = Entry.objects.exclude(league__state=League.State.CLOSED).select_related("league")
    for player, theirs in places.items():
        for place in theirs:
            entry = unfinished.filter(team=place.team_id).first()
            if not (entry and entry.team) or len(entry.team.players) >= MOST_MEMBERS:
                continue
            if entry.league.entries.filter(team__memberships__user=player).exists():
                continue
            roster.add_member(team=entry.team, player=player, now=now)
            if place.is_spokesperson:
                roster.name_spokesperson(team=entry.team, player=player)
            if entry.league.is_running:
                about = {"entry": entry, "school_id": entry.school_id, "joining": player}
                record(entry.league, Act.LINEUP, None, now, "", **about)


def hand_over(giver: User, taker: User, now: datetime) -> None:
    """A pupil has one team in a league, so where both have one the taker's stays."""
    has_a_team = League.objects.filter(entries__team__memberships__user=taker)
    theirs = Entry.objects.filter(team__memberships__user=giver)
    for team in Team.objects.filter(pk__in=theirs.filter(league__in=has_a_team).values("team")):
        roster.remove_member(team=team, player=giver, now=now)
    Membership.objects.filter(user=giver).update(user=taker)
    Team.objects.filter(spokesperson=giver).update(spokesperson=taker)
