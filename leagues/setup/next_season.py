"""Starting a draft from a season that has been played."""

import re
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games.services.calendars import edit_calendar
from leagues import hooks
from leagues.models import Entry, League
from leagues.models.league import LONGEST_LEAGUE_NAME
from leagues.season import listing
from leagues.season.schools import schools_among
from leagues.season.transactions import CLOSED, RUNNING, as_organiser
from leagues.setup import entering
from leagues.setup.drafts import new_draft, set_options
from leagues.setup.formats import store_format

COUNTED = re.compile(r"\b20\d\d(?:[-/\u2013](?:20)?\d\d)?\b|\bseason \d+$", re.IGNORECASE)


@transaction.atomic
def start_next_season(*, league: League, name: str, by: User, now: datetime) -> League:
    """A draft with the same host and rules. A club keeps its teams, and schools confirm theirs."""
    User.objects.select_for_update(no_key=True).get(pk=by.pk)
    with as_organiser(league.pk, by, RUNNING, CLOSED) as old:
        if existing := League.objects.filter(follows=old).first():
            raise Refused(_("The next season exists already: %(name)s.") % {"name": existing})
        if name.casefold() == old.name.casefold():
            raise Refused(_("Give it a new name, so that people can tell the two seasons apart."))
        if old.has_strangers:
            listing.insist_on_plain_name(name)
        schools = _schools_that_stay(old, by)
        new = new_draft(name, old.kind, schools[0] if schools and old.host_id else None, by, now)
        new.schools.add(*(school.organisation_id for school in schools))
        _carry_over_settings(old, new, now)
        new.organisation.staff.add(*_organisers_that_stay(old, new))
        if not old.is_for_schools and (settings.OPEN_PLAY or not old.has_strangers):
            _carry_over_entries(old, new, now)
        for tell in hooks.season_followed:
            tell(old, new, by, now)
        return new


def suggested_name(name: str) -> str:
    """Cup 2026/27 is followed by Cup 2027/28, and Cup by Cup, season 2."""

    def one_more(digits: re.Match[str]) -> str:
        return str(int(digits[0]) + 1).zfill(len(digits[0]))

    suggestion = COUNTED.sub(lambda found: re.sub("[0-9]+", one_more, found[0]), name)
    if suggestion == name:
        suggestion = _("%(league)s, season 2") % {"league": name}
    return suggestion if len(suggestion) <= LONGEST_LEAGUE_NAME else ""


def _schools_that_stay(old: League, by: User) -> list[hooks.School]:
    """The host first, unless it has closed, and then the school of whoever starts the season."""
    host = old.schools.filter(pk=old.host_id or 0, staff__is_active=True)
    return list((schools_among(host) | schools_among(old.schools.filter(staff=by))).values())


def _organisers_that_stay(old: League, new: League) -> list[User]:
    """A host school always has an organiser: failing any, all its teachers become one."""
    if not new.host_id:
        return list(old.organisers().filter(is_active=True))
    teachers = User.objects.filter(organisations=new.host_id, is_active=True)
    hosts = old.organisers().filter(pk__in=teachers) or teachers
    return [*hosts, *old.organisers().filter(organisations__in=new.schools.all())]


def _carry_over_settings(old: League, new: League, now: datetime) -> None:
    set_options(new, old.options)
    new.follows, new.game_count, new.cycles, new.rhythm = (
        old,
        old.game_count,
        old.cycles,
        old.rhythm,
    )
    new.opening_time, new.closing_time = old.opening_time, old.closing_time
    new.has_closing_dates, new.opens_by_itself = old.has_closing_dates, old.opens_by_itself
    new.finals_turn_minutes, new.teams_per_school = old.finals_turn_minutes, old.teams_per_school
    new.has_strangers = old.has_strangers
    new.save()
    if format_ := old.format:
        store_format(new, format_)
    if not new.host_id:
        was = old.calendar
        edit_calendar(
            calendar=new.calendar, time_zone=was.time_zone, weekdays=was.weekdays, now=now
        )


def _carry_over_entries(old: League, new: League, now: datetime) -> None:
    entries = old.entries.active().with_players()
    # Or a stranger could enter someone who had blocked them in one season after another.
    organisers = list(new.organisers()) if new.has_strangers else []

    def staying(entry: Entry) -> list[User]:
        players: list[User] = []
        for player in entry.players:
            if not entering.has_a_block(player, [*organisers, *players]):
                players.append(player)
        return players

    if old.has_teams:
        lineups = [
            entering.Lineup(str(each), players, namer=each.team.unconfirmed_namer)
            for each in entries
            if each.team and (players := staying(each))
        ]
        entering.add_teams(new, lineups, now)
    else:
        players = [player for entry in entries for player in staying(entry) if player.is_active]
        Entry.objects.bulk_create(Entry(league=new, player=player) for player in players)
