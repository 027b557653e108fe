"""Moving a visitor's puzzles to their account, and never to someone else's.

Signing up takes them, unless a box on its form disowns them or someone has signed in on that
browser since they were played. Anyone else but a pupil is asked on the puzzle's page.
"""

from typing import Any

from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from puzzles.daily.players import Player, Visitor, cookie_name, games_of
from puzzles.daily.services import hold

NOT_MINE = "daily_games_are_not_mine"


@transaction.atomic
def hand_over(giver: Player, taker: User) -> None:
    """Where both played a date the taker's own game stands, so a second try improves nothing."""
    hold(taker)
    hold(giver)
    games_of(giver).filter(secret__in=games_of(taker).values("secret")).delete()
    games_of(giver).update(user=taker, visitor="", kept_until=None, on_shared_device=False)


@transaction.atomic
def merge(giver: User, taker: User) -> None:
    """Two records of one child. A crack on either counts, whichever card the teacher keeps."""
    hold(taker)
    hold(giver)
    cracked = {game.secret_id for game in games_of(giver) if game.cracked_in}
    cracked -= {game.secret_id for game in games_of(taker) if game.cracked_in}
    games_of(taker).filter(secret__in=cracked).delete()
    hand_over(giver, taker)


def count_on_offer(request: HttpRequest, user: User) -> int:
    if user.is_pupil or request.session.get(NOT_MINE) or cookie_name() not in request.COOKIES:
        return 0
    return games_of(Visitor.at(request)).count()


def accept(request: HttpRequest, user: User) -> None:
    if count_on_offer(request, user):
        hand_over(Visitor.at(request), user)


def decline(request: HttpRequest) -> None:
    """They stay for the visitor whose they are."""
    request.session[NOT_MINE] = True


def count_for_sign_up(request: HttpRequest) -> int:
    """How many signing up here would take."""
    if cookie_name() not in request.COOKIES:
        return 0
    shared = list(games_of(Visitor.at(request)).values_list("on_shared_device", flat=True))
    return 0 if any(shared) else len(shared)


def note_sign_up(request: HttpRequest, user: User, **details: Any) -> None:
    if request.POST.get("not_my_puzzles"):
        decline(request)
    elif count_for_sign_up(request):
        accept(request, user)


def note_sign_in(request: HttpRequest, **details: Any) -> None:
    if cookie_name() in request.COOKIES:
        games_of(Visitor.at(request)).update(on_shared_device=True)
