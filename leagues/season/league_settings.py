"""A league's name, its organisers, its links and how its matchdays open."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from core.errors import Refused, Stale
from games.services.pages import refresh_pages_under
from leagues import hooks
from leagues.models import Act, League
from leagues.models.naming import if_unconfirmed
from leagues.models.teams import new_token
from leagues.pages import refresh_homes
from leagues.season import listing
from leagues.season.log_writing import record
from leagues.season.transactions import ANY_STATE, as_organiser
from leagues.setup.entering import insist_welcome
from leagues.watching.topics import refresh_watch_pages

MOST_ORGANISERS = 20
LINKS = {
    "join": gettext_lazy("Entry link"),
    "public": gettext_lazy("Public link"),
    "feed": gettext_lazy("Calendar feed"),
}


def rename(*, league: League, name: str, by: User, now: datetime) -> None:
    with as_organiser(league.pk, by, *ANY_STATE) as league:
        if league.has_strangers:
            listing.insist_on_plain_name(name)
        if name != league.name:
            set_name(league, name, by, now)


def set_name(league: League, name: str, by: User | None, now: datetime) -> None:
    """The caller holds the league's lock."""
    if not league.is_draft:
        record(league, Act.RENAME, by, now, detail=name)
    league.name, league.unconfirmed_namer = name, if_unconfirmed(by)
    league.save(update_fields=["name", "unconfirmed_namer"])
    refresh_pages_under(league.organisation_id)
    refresh_watch_pages(league)


def set_opening(*, league: League, by_itself: bool, by: User, now: datetime) -> None:
    with as_organiser(league.pk, by) as league:
        if by_itself != league.opens_by_itself:
            league.opens_by_itself = by_itself
            league.save(update_fields=["opens_by_itself"])
            record(league, Act.BY_ITSELF if by_itself else Act.BY_HAND, by, now)


def add_organiser(*, league: League, person: User, by: User, now: datetime) -> None:
    with as_organiser(league.pk, by, *ANY_STATE) as league:
        insist_welcome(person, [by])
        if not league.schools.filter(staff=person).exists():
            listing.insist_acquainted(person, by)
        make_organiser(league, person)
        record(league, Act.ADD_ORGANISER, by, now, joining=person)


def make_organiser(league: League, person: User) -> None:
    """The caller holds the league's lock."""
    if league.host_id and not league.schools.filter(staff=person).exists():
        raise Refused(_("An organiser must be a teacher at one of this league's schools."))
    if league.is_organised_by(person):
        raise Stale(_("%(name)s is an organiser already.") % {"name": person})
    if league.organisers().count() >= MOST_ORGANISERS:
        raise Refused(_("A league can have %(n)s organisers.") % {"n": MOST_ORGANISERS})
    league.organisation.staff.add(person)
    refresh_homes(league)


def drop_organiser(*, league: League, person: User, by: User, now: datetime) -> None:
    with as_organiser(league.pk, by, *ANY_STATE) as league:
        if not league.organisers().filter(is_active=True).exclude(pk=person.pk).exists():
            raise Refused(_("A league needs an organiser. Add another first."))
        dismiss(league, person)
        record(league, Act.DROP_ORGANISER, by, now, leaving=person)


def dismiss(league: League, organiser: User) -> None:
    """Every way of ceasing to organise ends here. The caller holds the league's lock."""
    league.organisation.staff.remove(organiser)
    for hook in hooks.organiser_left:
        hook(league)


def set_link(*, league: League, link: str, on: bool, by: User, now: datetime) -> None:
    """A link that is turned off never works again. Turning it on makes a new one."""
    with as_organiser(league.pk, by, *ANY_STATE) as league:
        if link == "join" and league.is_for_schools:
            raise Refused(_("Only teachers can enter teams in a school league."))
        field = f"{link}_token"
        if on != bool(getattr(league, field)):
            setattr(league, field, new_token() if on else None)
            league.save(update_fields=[field])
            if link == "public" and not on:
                refresh_watch_pages(league)
            record(league, Act.MAKE_LINK if on else Act.REVOKE_LINK, by, now, detail=LINKS[link])


def set_listed(*, league: League, on: bool, by: User, now: datetime) -> None:
    with as_organiser(league.pk, by, *ANY_STATE) as league:
        if on == league.is_listed:
            return
        if on:
            listing.insist_fit_for_strangers(league, by)
            league.has_strangers, league.join_token = True, league.join_token or new_token()
        league.is_listed = on
        league.save(update_fields=["is_listed", "has_strangers", "join_token"])
        record(league, Act.MAKE_LINK if on else Act.REVOKE_LINK, by, now, detail=_("Open to all"))
