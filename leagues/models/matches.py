from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.models import User
from disputes.models import Case
from games.models import AgreedOptions, Game, PlayedAtVenue
from games.rules import Seat
from leagues.models.teams import Team, new_token
from leagues.rules.match_score import MOST_GAMES

Party = Team | User


class MatchQuerySet(models.QuerySet["Match"]):
    def live(self) -> "MatchQuerySet":
        return self.filter(state=Match.State.LIVE)

    def of(self, party: Party) -> "MatchQuerySet":
        if isinstance(party, Team):
            return self.filter(models.Q(first_team=party) | models.Q(second_team=party))
        return self.filter(models.Q(first_player=party) | models.Q(second_player=party))

    def with_parties(self) -> "MatchQuerySet":
        return self.select_related("first_team", "second_team", "first_player", "second_player")


def _team_or_player(party: str) -> models.CheckConstraint:
    no_team, no_player = (models.Q(**{f"{party}_{kind}": None}) for kind in ("team", "player"))
    return models.CheckConstraint(
        condition=(no_team & ~no_player) | (~no_team & no_player),
        name=f"{party}_party_is_a_team_or_a_player",
    )


class Match(AgreedOptions, PlayedAtVenue):
    """A fixed number of games. The first party moves first in the odd-numbered ones."""

    class State(models.TextChoices):
        LIVE = "live"
        FINISHED = "finished"
        ABORTED = "aborted"

    id = models.CharField(primary_key=True, max_length=16, default=new_token, editable=False)
    origin = models.CharField(max_length=16, blank=True)
    game_count = models.PositiveSmallIntegerField()
    extra_games = models.PositiveSmallIntegerField(default=0)  # At most, while it ends level.
    first_team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    second_team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    first_player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    second_player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )

    started_at = models.DateTimeField()
    # Once set, no further game begins.
    closed_at = models.DateTimeField(null=True, blank=True)

    # A copy of `rules.match_score`, for lists and tables. Forfeited games count as won.
    state = models.CharField(max_length=8, choices=State, default=State.LIVE)
    first_won = models.PositiveSmallIntegerField(default=0)
    second_won = models.PositiveSmallIntegerField(default=0)
    extra_games_needed = models.PositiveSmallIntegerField(default=0)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            *AgreedOptions.Meta.constraints,
            _team_or_player("first"),
            _team_or_player("second"),
            models.CheckConstraint(
                condition=models.Q(game_count__range=(1, MOST_GAMES)), name="one_to_fifteen_games"
            ),
        ]

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("leagues:match", args=[self.pk])

    @property
    def parties(self) -> tuple[Party, Party]:
        first = self.first_team or self.first_player
        second = self.second_team or self.second_player
        assert first
        assert second
        return first, second

    @property
    def length(self) -> int:
        return self.game_count + self.extra_games_needed

    @property
    def points(self) -> tuple[int, int]:
        return self.first_won, self.second_won

    @property
    def is_provisional(self) -> bool:
        """A game is still in play, or held for a dispute."""
        return self.state == self.State.LIVE


class MatchGame(models.Model):
    """A game's place in a match. A replay has the number of the game that it replays."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="entries")
    game = models.OneToOneField(Game, models.PROTECT, related_name="match_entry")
    number = models.PositiveSmallIntegerField()
    swapped = models.BooleanField()  # The second party moves first.
    # The party that resigned the match in this game, and the final check that held that up.
    resigned_match = models.PositiveSmallIntegerField(null=True, blank=True)
    resignation_check = models.ForeignKey(
        Case, models.PROTECT, null=True, blank=True, related_name="+"
    )
    # The match was closed during this game.
    cut_short = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.match_id}, game {self.number}"

    def party_in(self, seat: int) -> Seat:
        return Seat(seat).other if self.swapped else Seat(seat)

    def seat_of(self, party: int) -> Seat:
        return self.party_in(party)
