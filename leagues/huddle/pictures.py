"""The huddle as one teammate sees it. It is read from their own side, and from no other."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Prefetch

from accounts.models import User
from accounts.names import names_seen_by
from games.models import Side
from leagues.huddle import services
from leagues.models import Suggestion, Vote

MESSAGES_SHOWN = 200


@dataclass(frozen=True)
class Idea:
    id: int
    code: str = field(repr=False)
    voters: list[str]
    has_my_vote: bool
    is_favourite: bool


@dataclass(frozen=True)
class Remark:
    id: int
    author: str
    text: str = field(repr=False)
    is_mine: bool


@dataclass(frozen=True)
class Huddle:
    team: str
    players: list[str]
    spokesperson: str
    may_take_over: bool
    take_over_from: datetime | None
    why_locked: str
    takes_text: bool
    number: int
    ideas: list[Idea]
    remarks: list[Remark]

    @property
    def is_for_secret(self) -> bool:
        return self.number == Suggestion.FOR_SECRET


def huddle_of(side: Side, viewer: User, now: datetime) -> Huddle:
    everyone = [member.user for member in side.game.members if member.side_id == side.pk]
    names = names_seen_by(viewer, everyone)
    latest = side.messages.order_by("-pk")[:MESSAGES_SHOWN]
    return Huddle(
        team=side.team_name,
        players=[names[player.pk] for player in side.players],
        spokesperson=names[side.spokesperson_id] if side.spokesperson_id else "",
        may_take_over=services.may_take_over(side, now),
        take_over_from=side.remind_at,
        why_locked=services.why_locked(side),
        takes_text=not side.game.presets_only,
        number=services.number_in_question(side),
        ideas=_ideas(side, viewer, names) if side.may_confer else [],
        remarks=[
            Remark(
                id=message.pk,
                author=names[message.author_id],
                text=message.words,
                is_mine=message.author_id == viewer.pk,
            )
            for message in reversed(latest)
        ],
    )


def _ideas(side: Side, viewer: User, names: dict[int, str]) -> list[Idea]:
    """In the order suggested, so that none moves under a finger. The earliest wins a tie."""
    votes = Prefetch("votes", Vote.objects.filter(voter__in=side.players).order_by("pk"))
    standing = side.suggestions.filter(number=services.number_in_question(side))
    voters = {
        suggestion: [vote.voter_id for vote in suggestion.votes.all()]
        for suggestion in standing.prefetch_related(votes)
    }
    favourite = max(voters, key=lambda suggestion: len(voters[suggestion]), default=None)
    return [
        Idea(
            id=suggestion.pk,
            code=suggestion.code,
            voters=[names[voter] for voter in its_voters],
            has_my_vote=viewer.pk in its_voters,
            is_favourite=suggestion == favourite,
        )
        for suggestion, its_voters in voters.items()
    ]
