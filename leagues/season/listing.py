"""A league that is open to all. Its players are strangers, and some may be thirteen."""

from collections.abc import Iterable

from django.conf import settings
from django.utils.translation import gettext as _

from accounts import contact_details
from accounts.models import User
from core.errors import Refused
from games.rules import Variant
from leagues import hooks
from leagues.models import League


def may_be_listed(league: League) -> bool:
    """At first only as a draft, since a game that has begun may have free text in it."""
    is_in_time = league.is_draft or (league.has_strangers and league.is_running)
    return bool(settings.OPEN_PLAY) and not league.is_for_schools and is_in_time


def insist_fit_for_strangers(league: League, by: User) -> None:
    if not may_be_listed(league):
        raise Refused(_("Only an adults' league can be opened to all, before its season starts."))
    if not by.email_verified:
        raise Refused(_("Confirm your own email address first."))
    insist_on_wordless_codes(league.variant)
    entries = league.entries.with_players()
    for name in (league.name, *(str(entry) for entry in entries if entry.team)):
        insist_on_plain_name(name)
    for person in (*league.organisers(), *(each for entry in entries for each in entry.players)):
        _insist_on_plain_username(person)


def insist_may_enter(league: League, players: Iterable[User]) -> None:
    for player in players if league.has_strangers else ():
        if not player.email_verified:
            message = _("This league is open to all, so %(name)s must first confirm their address.")
            raise Refused(message % {"name": player})
        _insist_on_plain_username(player)


def _insist_on_plain_username(person: User) -> None:
    if contact_details.in_username(person.username):
        message = _(
            "“%(name)s” looks like a way to get in touch, so it cannot be in a league that is open "
            "to all. The site's administrator can change a username."
        )
        raise Refused(message % {"name": person})


def insist_on_wordless_codes(variant: str) -> None:
    if variant == Variant.WORDS:
        raise Refused(
            _("A league that is open to all cannot play with words. Choose another code.")
        )


def insist_on_plain_name(name: str) -> None:
    if contact_details.in_title(name):
        message = _(
            "“%(name)s” looks like an address, a phone number or an app. In a league that is open "
            "to all, choose a name without one."
        )
        raise Refused(message % {"name": name})


def insist_acquainted(person: User, by: User) -> None:
    """Before bringing someone, by their name, to where they would read what `by` has typed."""
    if any(is_a_stranger(person, by) for is_a_stranger in hooks.is_a_stranger_to):
        message = _(
            "%(name)s meets strangers on Play someone, so only people they know can add them by "
            "name. Send them a link to join, or to play you first."
        )
        raise Refused(message % {"name": person})
