"""The links that let a newcomer sign up where only the invited may, by the name of their page."""

from datetime import datetime

from leagues.models import League, Team
from lobby.models import Challenge
from schools.models import Invitation, LeagueInvitation


def _challenge(token: str, now: datetime) -> bool:
    return Challenge.objects.open(now).filter(token=token).exists()


def _team(token: str, now: datetime) -> bool:
    return Team.objects.independent().filter(join_token=token).exists()


def _league(token: str, now: datetime) -> bool:
    return League.objects.exclude(state=League.State.CLOSED).filter(join_token=token).exists()


def _teacher(token: str, now: datetime) -> bool:
    return Invitation.objects.filter(token=token, expires_at__gt=now).exists()


def _visiting_school(token: str, now: datetime) -> bool:
    return LeagueInvitation.objects.usable(now).filter(token=token, school=None).exists()


IS_LIVE = {
    "lobby:invitation": _challenge,
    "leagues:join_team": _team,
    "leagues:enter": _league,
    "schools:join": _teacher,
    "schools:join_league": _visiting_school,
}
