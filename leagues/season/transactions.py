"""The transaction, locks and checks with which every change to a league begins."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.bulk import letting_others_in
from core.errors import Stale
from core.live.changes import announce
from games.models import Game
from leagues.matches.finding import live_games, lock_match
from leagues.models import Entry, Fixture, League
from leagues.models.fixtures import FixtureQuerySet
from leagues.pages import refresh_homes, refresh_homes_about
from leagues.topics import table_of

logger = logging.getLogger(__name__)

DRAFT, RUNNING, CLOSED = League.State.DRAFT, League.State.RUNNING, League.State.CLOSED
ANY_STATE = (DRAFT, RUNNING, CLOSED)


@contextmanager
def locked(league_id: str, *states: str) -> Iterator[League]:
    """One transaction holding the league's lock. With no states given, it must be running."""
    with transaction.atomic():
        league = League.objects.select_for_update(no_key=True).filter(pk=league_id).first()
        if not league:
            raise Stale(_("That league has been deleted."))
        if league.state not in (states or [RUNNING]):
            raise Stale(_why_not(league))
        refresh_homes(league)  # Now, while it still has whoever is about to leave it.
        yield league
        announce(table_of(league_id))


@contextmanager
def as_organiser(league_id: str, by: User, *states: str) -> Iterator[League]:
    with locked(league_id, *states) as league:
        if not league.is_organised_by(by):
            raise PermissionDenied(_("Only the league's organisers can do that."))
        yield league


def may_manage(league: League, entry: Entry, user: User) -> bool:
    """A school's teams belong to its teachers, whoever organises the league."""
    return user.organisations.filter(pk=entry.school_id or league.organisation_id).exists()


def lock_fixtures(fixtures: FixtureQuerySet) -> list[Fixture]:
    """Take the locks of all their matches at once, and so in order, and then read them."""
    # The league's lock is held, so none of them can gain a match meanwhile.
    if matches := set(fixtures.exclude(match=None).values_list("match", flat=True)):
        Game.objects.filter(match_entry__match__in=matches).hold()
    return [each for each in fixtures.all() if not each.match_id or each.match_id in matches]


def lock_fixture(fixture: Fixture) -> list[Game]:
    """Reread the fixture under its match's lock, and give the match's live games."""
    try:
        fixture.refresh_from_db(fields=["match"])
    except Fixture.DoesNotExist:
        raise Stale(_("The draw has changed, and this fixture is no longer in it.")) from None
    games = list(live_games(lock_match(fixture.match_id))) if fixture.match_id else []
    fixture.refresh_from_db()
    return games


def one_at_a_time(
    fixtures: FixtureQuerySet, act: Callable[[League, Fixture, datetime], None], now: datetime
) -> None:
    """Act on each in a transaction of its own, if it is still among them and its league in play."""
    in_play = League.objects.in_play().select_related("calendar")
    for league_id, pk in letting_others_in(list(fixtures.values_list("league", "pk"))):
        try:
            with transaction.atomic():
                for league in in_play.filter(pk=league_id).hold():
                    for fixture in lock_fixtures(fixtures.filter(pk=pk)):
                        act(league, fixture, now)
                        refresh_homes_about(fixture)
                        announce(table_of(league_id))
        except Exception:
            logger.exception("Could not advance fixture %s", pk)


def _why_not(league: League) -> str:
    if league.is_draft:
        return _("The league has not been published yet.")
    if league.is_running:
        return _("The season has started, so that cannot be done now.")
    return _("The season is closed. An organiser can reopen it.")
