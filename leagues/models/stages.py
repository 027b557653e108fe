from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from leagues.models.league import Entry, League
from leagues.rules.formats import Kind

KIND_NAMES = {
    Kind.ROUND_ROBIN.value: _("Round robin"),
    Kind.SWISS.value: _("Swiss"),
    Kind.KNOCKOUT.value: _("Knockout"),
}


class Stage(models.Model):
    """A part of a league with one format. A draft has none until its organiser chooses one.

    Every entry with a place is in the first stage. A knockout's entrants are its seeds.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="stages", db_index=False)
    number = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=12, choices=KIND_NAMES)
    swiss_matchdays = models.PositiveSmallIntegerField(default=0)
    # An organiser starts each of its matchdays, and teams take turns under a clock of minutes.
    on_finals_day = models.BooleanField(default=False)

    # For a knockout that follows a table: how many go through, and when an organiser said so.
    places = models.PositiveSmallIntegerField(default=0)
    confirmed_at = models.DateTimeField(null=True, blank=True)
    third_place = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["league", "number"], name="one_stage_a_number"),
            models.CheckConstraint(
                condition=Q(number=1, places=0) | Q(number=2, kind="knockout", places__gte=2),
                name="only_a_knockout_follows_a_stage",
            ),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_round_robin(self) -> bool:
        return self.kind == Kind.ROUND_ROBIN

    @property
    def is_swiss(self) -> bool:
        return self.kind == Kind.SWISS

    @property
    def is_knockout(self) -> bool:
        return self.kind == Kind.KNOCKOUT


class Seed(models.Model):
    """A team's place in a knockout, as drawn. One that is alone in its slot has a bye."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="seeds", db_index=False)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")
    number = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()  # Its tie in the first round, counting from the top.

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], name="one_team_a_seeding")
        ]

    def __str__(self) -> str:
        return f"Seed {self.number}"


class DrawCheck(models.Model):
    """A result has changed, so the matchdays after this one may need drawing.

    A move cannot take the league's lock, so it leaves this for the worker.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="draw_checks")
    after_matchday = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Draws after matchday {self.after_matchday}"
