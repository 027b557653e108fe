"""Telling open pages that a challenge has changed."""

from collections.abc import Iterable

from accounts.models import User
from accounts.topics import affairs_of
from core.live.changes import announce
from lobby.models import Challenge


def refresh_lists(challenges: Iterable[Challenge]) -> None:
    """The home pages of those whom they concern, and the page on which their owner waits."""
    people: set[int | None] = set()
    for challenge in challenges:
        teams = filter(None, [challenge.team, challenge.invited_team])
        people |= {challenge.challenger_id, challenge.invitee_id}
        people |= {team.captain_id for team in teams}
        if challenge.email and not challenge.invitee_id:
            confirmed_since = User.objects.filter(email=challenge.email, email_verified=True)
            people.update(confirmed_since.values_list("pk", flat=True))
    announce(*(affairs_of(pk) for pk in people if pk))


def show_bounce(address: str) -> None:
    refresh_lists(Challenge.objects.filter(email=address, state=Challenge.State.OPEN))
