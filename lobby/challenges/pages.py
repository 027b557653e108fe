"""Telling open pages that a challenge has changed."""

from collections.abc import Iterable

from accounts.models import User
from accounts.topics import affairs_of
from core.live.changes import announce
from lobby.models import Challenge
from lobby.topics import WAITING_LIST


def refresh_lists(challenges: Iterable[Challenge]) -> None:
    """The home pages of those whom they concern, their owners' waiting pages, and the list."""
    people: set[int | None] = set()
    topics = set()
    for challenge in challenges:
        if challenge.is_listed:
            topics.add(WAITING_LIST)
        teams = filter(None, [challenge.team, challenge.invited_team])
        people |= {challenge.challenger_id, challenge.invitee_id}
        people |= {team.captain_id for team in teams}
        if challenge.email and not challenge.invitee_id:
            confirmed_since = User.objects.filter(email=challenge.email, email_verified=True)
            people.update(confirmed_since.values_list("pk", flat=True))
    announce(*topics, *(affairs_of(pk) for pk in people if pk))


def show_bounce(address: str) -> None:
    refresh_lists(Challenge.objects.filter(email=address, state=Challenge.State.OPEN))
