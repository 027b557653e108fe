"""Telling open pages that a game has changed."""

from collections.abc import Collection

from django.db.models import QuerySet

from accounts.models import User
from accounts.topics import affairs_of
from core.live.changes import announce
from games.models import Member, Organisation, Side
from games.topics import games_under, sheets_of


def refresh_pages(*sides: Side, in_private: bool = False) -> None:
    """Those of everyone who may see one of these sides, and of the game's referees.

    Spectators hear of a change to both sides, unless it is made `in_private`. What one side does
    alone, on its pad, in its huddle or at its own pace, they cannot even time.
    """
    topics = [games_under(side.game.organisation_id) for side in sides if side.game.organisation_id]
    if len(sides) > 1 and not in_private:
        games = (side.game for side in sides if side.game.organisation_id)
        topics += {sheets_of(game.series_id) for game in games if game.can_be_watched}
    for side in sides:
        for member in side.game.members:
            # A game that they have not come to would tell how fast the other side is playing.
            is_in_sight = side.game.is_over or not (member.left_at or side.is_queued)
            if member.side_id == side.pk and is_in_sight:
                topics.append(affairs_of(member.user_id))
    token = announce(*topics)
    for side in sides:
        side.announced += token


def refresh_pages_of(member: Member) -> None:
    """For someone who has just left a side."""
    announce(affairs_of(member.user_id))


def refresh_pages_naming(user_ids: Collection[int]) -> None:
    """After a change to what these people are called, or to who may know it."""
    their_games = Member.objects.filter(user__in=user_ids).values("game")
    company = Member.objects.filter(game__in=their_games).order_by()
    readers = company.values_list("user", "game__organisation").distinct()
    announce(
        *(affairs_of(user_id) for user_id, _organisation_id in readers),
        *(games_under(organisation_id) for _user_id, organisation_id in readers if organisation_id),
    )


def refresh_pages_under(organisation_id: int) -> None:
    """Those of everyone who has played in a school's lessons, or in a league."""
    members = Member.objects.filter(game__organisation=organisation_id).order_by()
    announce(*map(affairs_of, members.values_list("user", flat=True).distinct()))


def refresh_pages_of_staff(organisations: Collection[int] | QuerySet[Organisation]) -> None:
    """The home pages of these schools' teachers and these leagues' organisers."""
    staff = User.objects.filter(organisations__in=organisations)
    announce(*map(affairs_of, staff.values_list("pk", flat=True)))
