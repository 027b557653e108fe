"""A name that was found here leads to set phrases only, wherever it is typed afterwards.

Links and email addresses are not affected: strangers have no way to hand each other either.
"""

from django.db.models import Q

from accounts.models import User
from games.models import Member
from leagues.models import Departure, Entry, League, Team
from lobby.models import Challenge, OpenGame


def is_a_stranger_to(person: User, approacher: User) -> bool:
    """Whether `approacher` may have this person's name only from Play someone."""
    return (
        person != approacher
        and _has_been_on_show(person)
        and not _are_acquainted(person, approacher)
    )


def _has_been_on_show(person: User) -> bool:
    open_to_all = League.objects.filter(has_strangers=True)
    return (
        Challenge.objects.filter(challenger=person, presets_only=True, team=None).exists()
        or Member.objects.filter(user=person, game__origin=OpenGame.ORIGIN).exists()
        or open_to_all.filter(
            Q(pk__in=Entry.objects.of(person).values("league"))
            | Q(pk__in=Departure.objects.filter(user=person).values("league"))
            | Q(organisation__staff=person)
        ).exists()
    )


def _are_acquainted(one: User, other: User) -> bool:
    """By something that a stranger cannot bring about."""
    freely_played = Member.objects.filter(user=one, game__presets_only=False).values("game")
    return (
        Member.objects.filter(user=other, game__in=freely_played).exists()
        or Team.objects.independent().of(one).filter(pk__in=Team.objects.of(other)).exists()
        or one.organisations.filter(staff=other).exists()
    )
