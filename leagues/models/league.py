import secrets
from datetime import datetime, time
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import AgreedOptions, Calendar, Organisation
from leagues.models.matches import Party
from leagues.models.naming import TypedName
from leagues.models.teams import Team, new_token
from leagues.rules import formats
from leagues.rules.formats import Format
from leagues.rules.match_score import MOST_GAMES
from leagues.rules.timetable import Rhythm, Timetable

LONGEST_LEAGUE_NAME = 80
MOST_ENTRIES = 200

RHYTHM_NAMES = {
    Rhythm.DAILY.value: _("Every playing day"),
    Rhythm.WEEKLY.value: _("Every week"),
    Rhythm.FORTNIGHTLY.value: _("Every two weeks"),
}


def draw_lot() -> int:
    return secrets.randbelow(10**9)


class LeagueQuerySet(models.QuerySet["League"]):
    def lock(self, league_id: str) -> "League":
        return self.select_for_update(no_key=True).get(pk=league_id)

    def hold(self) -> list["League"]:
        """Lock them all, in the one order that everyone uses."""
        return list(self.select_for_update(no_key=True, of=["self"]).order_by("pk"))

    def published(self) -> "LeagueQuerySet":
        return self.exclude(state=League.State.DRAFT)

    def in_play(self) -> "LeagueQuerySet":
        return self.filter(state=League.State.RUNNING, paused_at=None)

    def looked_after_by(self, user: User) -> "LeagueQuerySet":
        """As an organiser, or as a teacher at a school that takes part."""
        organisations = user.organisations.all()
        taught = League.objects.filter(schools__in=organisations)
        return self.filter(Q(organisation__in=organisations) | Q(pk__in=taught))

    def seen_by(self, user: User) -> "LeagueQuerySet":
        entered = self.filter(pk__in=Entry.objects.of(user).values("league"))
        if user.is_pupil:
            return entered.exclude(state=League.State.DRAFT)
        return entered | self.looked_after_by(user)


class League(AgreedOptions, TypedName):
    """One season. Its organisers are the staff of its organisation."""

    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        RUNNING = "running", _("Running")
        CLOSED = "closed", _("Finished")

    class Kind(models.TextChoices):
        SCHOOL = "school"
        TEAMS = "teams"
        PLAYERS = "players"

    id = models.CharField(primary_key=True, max_length=16, default=new_token, editable=False)
    name = models.CharField(max_length=LONGEST_LEAGUE_NAME)
    kind = models.CharField(max_length=8, choices=Kind)
    state = models.CharField(max_length=8, choices=State, default=State.DRAFT)
    created_at = models.DateTimeField()
    paused_at = models.DateTimeField(null=True, blank=True)
    follows = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="next_season"
    )

    organisation = models.OneToOneField(Organisation, models.PROTECT, related_name="+")
    calendar = models.OneToOneField(Calendar, models.PROTECT, related_name="+")
    # A school is known here as its organisation. `hooks.schools` tells the rest.
    # A league for schools may have no host. Then all its schools are visitors.
    host = models.ForeignKey(Organisation, models.PROTECT, null=True, blank=True, related_name="+")
    schools = models.ManyToManyField(Organisation, blank=True, related_name="+")
    # Later changes to this calendar are copied to the league's own.
    host_calendar = models.ForeignKey(
        Calendar, models.PROTECT, null=True, blank=True, related_name="+"
    )

    teams_per_school = models.PositiveSmallIntegerField(null=True, blank=True)

    game_count = models.PositiveSmallIntegerField(default=1)
    cycles = models.PositiveSmallIntegerField(default=1)
    first_day = models.DateField(null=True, blank=True)
    last_day = models.DateField(null=True, blank=True)
    rhythm = models.CharField(max_length=12, choices=RHYTHM_NAMES, default=Rhythm.WEEKLY.value)
    opening_time = models.TimeField(default=time(8))
    closing_time = models.TimeField(default=time(16))
    has_closing_dates = models.BooleanField(default=True)
    opens_by_itself = models.BooleanField(default=True)
    finals_day = models.DateField(null=True, blank=True)
    finals_turn_minutes = models.PositiveSmallIntegerField(default=2)
    # So that a draft can be shown a format before its teams have entered.
    expected_teams = models.PositiveSmallIntegerField(null=True, blank=True)

    # Shown on Play someone. Strangers may have entered, so set phrases outlast the listing.
    is_listed = models.BooleanField(default=False)
    has_strangers = models.BooleanField(default=False)

    # Each link works while its token is set.
    join_token = models.CharField(max_length=16, null=True, blank=True, unique=True)
    public_token = models.CharField(max_length=16, null=True, blank=True, unique=True)
    feed_token = models.CharField(max_length=16, null=True, blank=True, unique=True)
    next_digest_at = models.DateTimeField(null=True, blank=True, db_index=True)

    objects = LeagueQuerySet.as_manager()

    class Meta:
        constraints = [
            *AgreedOptions.Meta.constraints,
            models.CheckConstraint(
                condition=Q(game_count__range=(1, MOST_GAMES), cycles__in=[1, 2]),
                name="a_league_has_games_and_cycles",
            ),
            models.CheckConstraint(
                condition=Q(kind="school", join_token=None) | (~Q(kind="school") & Q(host=None)),
                name="a_host_or_an_entry_link_suits_its_kind",
            ),
            models.CheckConstraint(
                condition=Q(is_listed=False, has_strangers=False)
                | (Q(has_strangers=True) & ~Q(kind="school")),
                name="no_school_league_is_open_to_all",
            ),
        ]

    def __str__(self) -> str:
        return self.quoted(self.name, otherwise=_("New league"))

    def get_absolute_url(self) -> str:
        return reverse("leagues:table", args=[self.pk])

    @property
    def is_draft(self) -> bool:
        return self.state == self.State.DRAFT

    @property
    def is_running(self) -> bool:
        return self.state == self.State.RUNNING

    @property
    def is_closed(self) -> bool:
        return self.state == self.State.CLOSED

    @property
    def is_for_schools(self) -> bool:
        return self.kind == self.Kind.SCHOOL

    @property
    def has_teams(self) -> bool:
        return self.kind != self.Kind.PLAYERS

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.calendar.time_zone)

    @cached_property
    def timetable(self) -> Timetable:
        return Timetable(
            self.calendar.open_days(), Rhythm(self.rhythm), self.opening_time, self.closing_time
        )

    @property
    def format(self) -> Format | None:
        """None for a draft that follows the proposal."""
        if not (stages := list(self.stages.all())):
            return None
        first, last = stages[0], stages[-1]
        return Format(
            formats.Kind(first.kind), first.swiss_matchdays, last.places, last.third_place
        )

    def organisers(self) -> QuerySet[User]:
        return User.objects.filter(organisations=self.organisation_id).order_by("username")

    def is_organised_by(self, user: User) -> bool:
        return self.organisers().contains(user)

    def is_playing_at(self, now: datetime) -> bool:
        return self.is_running and not self.paused_at and self.timetable.is_open_at(now)


class Division(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="divisions", db_index=False)
    number = models.PositiveSmallIntegerField()
    own_pace = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["league", "number"], name="one_division_a_number")
        ]

    def __str__(self) -> str:
        return gettext("Division %(number)s") % {"number": self.number}


class EntryQuerySet(models.QuerySet["Entry"]):
    def of(self, user: User) -> "EntryQuerySet":
        return self.filter(Q(player=user) | Q(team__in=Team.objects.of(user)))

    def active(self) -> "EntryQuerySet":
        return self.filter(withdrawn_at=None)

    def named(self) -> "EntryQuerySet":
        return self.select_related("team", "player")

    def with_players(self) -> "EntryQuerySet":
        return self.named().prefetch_related("team__memberships__user")


class Entry(models.Model):
    """A team or a single player in a league. With no division, it is waiting for a place."""

    league = models.ForeignKey(League, models.CASCADE, related_name="entries")
    division = models.ForeignKey(
        Division, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    team = models.OneToOneField(Team, models.CASCADE, null=True, blank=True, related_name="entry")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    school = models.ForeignKey(
        Organisation, models.PROTECT, null=True, blank=True, related_name="+"
    )
    # Teams with the same key are in the room together, and so can take turns.
    lesson = models.CharField(max_length=40, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    dropped_out = models.BooleanField(default=False)
    # Where nothing else tells two teams apart in a draw, the lower lot comes first.
    lot = models.PositiveIntegerField(default=draw_lot, editable=False)
    cannot_come = models.BooleanField(default=False)  # To the knockout, so it is passed over.

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"
        constraints = [
            models.CheckConstraint(
                condition=Q(team=None, player__isnull=False) | Q(team__isnull=False, player=None),
                name="an_entry_is_a_team_or_a_player",
            ),
            models.UniqueConstraint(fields=["league", "player"], name="one_entry_a_player"),
            models.CheckConstraint(
                condition=Q(dropped_out=False) | Q(withdrawn_at__isnull=False),
                name="dropping_out_needs_a_withdrawal",
            ),
        ]

    def __str__(self) -> str:
        return str(self.party)

    def get_absolute_url(self) -> str:
        return reverse("leagues:entry", args=[self.league_id, self.pk])

    @property
    def party(self) -> Party:
        party = self.team or self.player
        assert party
        return party

    @property
    def players(self) -> list[User]:
        party = self.party
        return party.players if isinstance(party, Team) else [party]
