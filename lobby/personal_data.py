"""A person's challenges and blocks, for "download my data" and "delete my account"."""

from datetime import datetime
from typing import Any

from django.db.models import Q

from accounts.models import User
from lobby.models import Block, Challenge


def export(user: User) -> dict[str, Any]:
    return {
        "challenges_made": [
            {
                "to": challenge.addressee,
                "created_at": challenge.created_at.isoformat(),
                "state": challenge.state,
                "options": vars(challenge.options),
            }
            for challenge in Challenge.objects.filter(challenger=user).select_related("invitee")
        ],
        "blocked_players": list(
            Block.objects.filter(blocker=user).values_list("blocked__username", flat=True)
        ),
    }


def erase(user: User, now: datetime) -> None:
    theirs = Q(challenger=user) | Q(invitee=user)
    if user.email:
        theirs |= Q(email=user.email.lower())
    Challenge.objects.filter(theirs).delete()
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
