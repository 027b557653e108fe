from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext

from leagues.models.league import Entry, League
from leagues.models.matches import Match
from leagues.models.stages import Stage


def round_name(teams_left: int) -> str:
    names = {2: gettext("Final"), 4: gettext("Semi-finals"), 8: gettext("Quarter-finals")}
    return names.get(teams_left) or gettext("Last %(n)s") % {"n": teams_left}


class Matchday(models.Model):
    """Numbered through the whole league. Its fixtures may be drawn long after it is planned."""

    league = models.ForeignKey(League, models.CASCADE, related_name="matchdays", db_index=False)
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="matchdays")
    number = models.PositiveSmallIntegerField()
    teams_left = models.PositiveSmallIntegerField(default=0)  # In a knockout: 2 for the final.
    # Where it goes back to if a holiday that pushed it later is cancelled.
    planned_day = models.DateField()
    first_day = models.DateField()
    last_day = models.DateField()
    opened_at = models.DateTimeField(null=True, blank=True)

    # Only `season.draws` changes these.
    is_drawn = models.BooleanField(default=True)  # It has all the fixtures that it will have.
    draw_stands = models.BooleanField(default=False)  # Though the results now call for another.
    bye = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="+")  # Swiss

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["league", "number"], name="one_matchday_a_number")
        ]

    def __str__(self) -> str:
        if self.teams_left:
            return round_name(self.teams_left)
        return gettext("Matchday %(number)s") % {"number": self.number}


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def of(self, entry: Entry) -> "FixtureQuerySet":
        return self.filter(Q(first=entry) | Q(second=entry))

    def scheduled(self) -> "FixtureQuerySet":
        return self.filter(state=Fixture.State.SCHEDULED)

    def open(self) -> "FixtureQuerySet":
        return self.filter(state=Fixture.State.OPEN)

    def unsettled(self) -> "FixtureQuerySet":
        return self.exclude(state=Fixture.State.SETTLED)

    def named(self) -> "FixtureQuerySet":
        return self.select_related("first__team", "first__player", "second__team", "second__player")


class Fixture(models.Model):
    """Its result is the organiser's decision if there is one, and otherwise its match's.

    Write to one that has a match only while holding that match's lock.
    """

    class State(models.TextChoices):
        SCHEDULED = "scheduled"  # If it has a match, that was postponed and stands still.
        OPEN = "open"
        SETTLED = "settled"

    class Award(models.TextChoices):
        """A result that does not come from the games of a match."""

        FIRST = "walkover_first"
        SECOND = "walkover_second"
        DOUBLE_FORFEIT = "double_forfeit"
        VOID = "void"
        PAPER = "paper"

    league = models.ForeignKey(League, models.CASCADE, related_name="fixtures")
    matchday = models.ForeignKey(Matchday, models.CASCADE, related_name="fixtures")
    slot = models.PositiveSmallIntegerField(null=True, blank=True)  # In a knockout, from the top.
    first = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    second = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    match = models.OneToOneField(
        Match, models.PROTECT, null=True, blank=True, related_name="fixture"
    )

    state = models.CharField(max_length=12, choices=State, default=State.SCHEDULED)
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField(null=True, blank=True)
    postponed = models.BooleanField(default=False)  # It no longer follows its matchday's dates.
    # Pauses and outages up to here have been given back to `closes_at`, and never are again.
    made_up_to = models.DateTimeField(null=True, blank=True)
    own_pace = models.BooleanField(default=False)  # Whatever its division's pace.
    settled_at = models.DateTimeField(null=True, blank=True)
    # A copy of `rules.closing.absentees` for the finished match, as a walkover or double forfeit.
    forfeit = models.CharField(max_length=16, choices=Award, blank=True)
    # A copy of `rules.knockout.codes_left`, summed, for a knockout match that finished level.
    first_codes_left = models.PositiveIntegerField(default=0)
    second_codes_left = models.PositiveIntegerField(default=0)

    decision = models.CharField(max_length=16, choices=Award, blank=True)
    paper_first = models.PositiveSmallIntegerField(default=0)
    paper_second = models.PositiveSmallIntegerField(default=0)
    # The seat that goes on in a knockout, if the decision gives the match to neither.
    goes_on = models.PositiveSmallIntegerField(null=True, blank=True)
    # An organiser redrew its matchday after it had begun. It is void, and stays for its games.
    is_redrawn = models.BooleanField(default=False)
    # What undoing the decision needs: whether it ended play, and what caused it.
    interrupted = models.BooleanField(default=False)
    by_closing_the_season = models.BooleanField(default=False)
    withdrawal = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="+")

    objects = FixtureQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=~Q(first=F("second")), name="two_different_teams"),
            models.UniqueConstraint(
                fields=["matchday", "slot"],
                condition=Q(is_redrawn=False, slot__isnull=False),
                name="one_fixture_a_slot",
            ),
            models.CheckConstraint(
                condition=Q(decision="") | Q(state="settled"), name="decided_means_settled"
            ),
        ]
        indexes = [
            models.Index(fields=["opens_at"], condition=Q(state="scheduled"), name="to_open"),
            models.Index(fields=["closes_at"], condition=Q(state="open"), name="to_close"),
        ]

    def __str__(self) -> str:
        return gettext("%(first)s v %(second)s") % {"first": self.first, "second": self.second}

    def get_absolute_url(self) -> str:
        return reverse("leagues:fixture", args=[self.league_id, self.pk])

    @property
    def is_settled(self) -> bool:
        return self.state == self.State.SETTLED

    @property
    def award(self) -> str:
        return self.decision or self.forfeit

    @property
    def codes_left(self) -> tuple[int, int]:
        return self.first_codes_left, self.second_codes_left

    @property
    def is_knockout(self) -> bool:
        return self.slot is not None
