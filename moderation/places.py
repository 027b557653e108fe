"""The names that someone can see in one place, which are those that they may report from it.

Each function admits whom that place's own page admits. A pupil is never among the names: the site
made their alias, and their real name is their school's alone.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from accounts import gate
from accounts.access import SignedInRequest
from accounts.models import User
from games.models import Game
from leagues.models import League, Match, Team
from lobby.models import Challenge
from lobby.open_play.admission import obstacle_for
from lobby.open_play.listed_leagues import leagues_open_to
from lobby.players import findable_players
from moderation.models import Subject
from schools.leagues.members import schools_of


@dataclass(frozen=True)
class Place:
    path: str
    names: Iterable[Subject | None]

    def reportable_by(self, viewer: object) -> list[Subject]:
        others = (each for each in dict.fromkeys(self.names) if each and each != viewer)
        return [
            each
            for each in others
            if not (isinstance(each, User) and (each.is_pupil or each.erased_at))
        ]


def player(request: SignedInRequest, username: str) -> Place:
    person = get_object_or_404(findable_players(), username__iexact=username)
    return Place(reverse("lobby:player", args=[person.username]), [person])


def team(request: SignedInRequest, team_id: int) -> Place:
    found = get_object_or_404(Team.objects.independent(), pk=team_id)
    return Place(found.get_absolute_url(), [found, *found.players])


def challenge(request: HttpRequest, token: str) -> Place:
    found = get_object_or_404(Challenge, token=token, is_listed=False)
    players = found.team.players if found.team else [found.challenger]
    return Place(found.get_absolute_url(), [found.team, *players])


def game(request: SignedInRequest, game_id: str) -> Place:
    found = get_object_or_404(Game, pk=game_id)
    if not found.side_of(request.user):
        raise Http404
    match = Match.objects.filter(entries__game=found).first()
    players = [member.user for member in found.members]
    return Place(found.get_absolute_url(), [*(match.parties if match else ()), *players])


def league(request: SignedInRequest, league_id: str) -> Place:
    found = get_object_or_404(League.objects.seen_by(request.user), pk=league_id)
    gate.require_open(request.user, found.organisation_id)
    return Place(found.get_absolute_url(), [*_in_the_table(found), *schools_of(found)])


def listed_league(request: SignedInRequest, league_id: str) -> Place:
    if obstacle_for(request.user, timezone.now()):
        raise Http404
    found = get_object_or_404(leagues_open_to(request.user), pk=league_id)
    teams = (entry.team for entry in found.entries.named())
    return Place(reverse("lobby:enter_league", args=[found.pk]), [found, *teams])


def public_league(request: HttpRequest, token: str) -> Place:
    found = get_object_or_404(League.objects.published(), public_token=token)
    placed = _in_the_table(found, division__isnull=False)
    return Place(reverse("leagues:public_table", args=[token]), placed)


def _in_the_table(league: League, **only: bool) -> list[Subject]:
    parties = (entry.party for entry in league.entries.filter(**only).named())
    return [league, *sorted(parties, key=lambda party: str(party).casefold())]
