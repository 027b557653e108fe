from datetime import datetime

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Game
from games.models.options import VARIANT_NAMES
from games.rules import CodeSpace, Ending, Variant
from schools.models.pupils import Pupil, SchoolClass

MOST_PIECES = 10
LEVELS = (1, 2, 3)
PLAYED_OUT = (Ending.CRACKED, Ending.LAST_TURN_BULLS, Ending.ROUND_LIMIT)


class HomeworkQuerySet(models.QuerySet["Homework"]):
    def standing(self) -> "HomeworkQuerySet":
        return self.filter(withdrawn_at=None)


class Homework(models.Model):
    """Puzzles, or games against the computer, set for a class or some of its pupils."""

    class Kind(models.TextChoices):
        CRACK = "crack", _("Puzzles: crack the code")
        WRONG_CLUE = "wrong-clue", _("Puzzles: find the wrong clue")
        COUNT = "count", _("Counting practice")
        GAMES = "games", _("Games against the computer")

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="homework")
    # Those it was given to, who may have left since. Ask `homework.standings` who has it.
    pupils = models.ManyToManyField(Pupil, related_name="homework")
    for_whole_class = models.BooleanField()

    kind = models.CharField(max_length=16, choices=Kind)
    variant = models.CharField(max_length=16, choices=VARIANT_NAMES)
    level = models.PositiveSmallIntegerField()
    count = models.PositiveSmallIntegerField()

    set_at = models.DateTimeField()
    due_on = models.DateField()  # By the end of this day, in the school's time zone.
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    objects = HomeworkQuerySet.as_manager()

    class Meta:
        ordering = ["-due_on", "-pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(count__range=(1, MOST_PIECES), level__in=LEVELS),
                name="homework_has_a_count_and_a_level",
            )
        ]

    def __str__(self) -> str:
        return f"Homework {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("schools:homework", args=[self.school_class.school_id, self.pk])

    @property
    def is_games(self) -> bool:
        return self.kind == self.Kind.GAMES

    @property
    def has_levels(self) -> bool:
        return self.kind != self.Kind.COUNT

    @property
    def space(self) -> CodeSpace:
        return CodeSpace(Variant(self.variant))


class PieceQuerySet(models.QuerySet["Piece"]):
    def done_before(self, moment: datetime) -> "PieceQuerySet":
        """As `Piece.done_at` has it."""
        played = models.Q(game__result__ending__in=PLAYED_OUT, game__finished_at__lt=moment)
        return self.filter(models.Q(solved_at__lt=moment) | played)


class Piece(models.Model):
    """One pupil's puzzle or game. It is made when they come to it."""

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="pieces")
    # Protected, so that undoing an import archives a pupil who has done any work.
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    opened_at = models.DateTimeField()

    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="+")

    # The whole puzzle and not its seed, so that a change to the maker cannot change it.
    puzzle = models.JSONField(null=True, blank=True)
    # Lists of what `homework.sticking` describes.
    wrong_answers = models.JSONField(default=list, blank=True)
    hints = models.JSONField(default=list, blank=True)
    solved_at = models.DateTimeField(null=True, blank=True)

    objects = PieceQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(game=None, puzzle__isnull=False)
                | models.Q(game__isnull=False, puzzle__isnull=True, solved_at=None),
                name="a_piece_is_a_puzzle_or_a_game",
            )
        ]

    def __str__(self) -> str:
        return f"Piece {self.pk}"

    def get_absolute_url(self) -> str:
        if self.game_id:
            return reverse("games:game", args=[self.game_id])
        return reverse("schools:homework_puzzle", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return not (self.game.is_over if self.game else self.solved_at)

    @property
    def is_unaided(self) -> bool:
        return bool(self.solved_at) and not (self.hints or self.wrong_answers)

    @property
    def done_at(self) -> datetime | None:
        """A game counts once it is played out, whoever wins. One that was given up never does."""
        if not self.game:
            return self.solved_at
        outcome = self.game.outcome
        return self.game.finished_at if outcome and outcome.ending in PLAYED_OUT else None
