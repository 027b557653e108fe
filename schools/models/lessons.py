from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.models.options import AgreedOptions
from games.rules import CodeSpace, Variant
from schools.models.pupils import Pupil, SchoolClass


class LessonKind(models.TextChoices):
    PAIRS = "pairs", _("Pairs or teams")
    CLASS_GAME = "class_game", _("Whole-class game")
    RACE = "race", _("Race")


class Grouping(models.TextChoices):
    RANDOM = "random", _("At random")
    SIMILAR = "similar", _("Similar ability")
    MIXED = "mixed", _("Mixed ability")


class LessonQuerySet(models.QuerySet["Lesson"]):
    def going(self) -> "LessonQuerySet":
        """Pairs go on while a game is unfinished, and the other kinds until they are ended."""
        unfinished = Pairing.objects.filter(lesson=models.OuterRef("pk"), game__result=None)
        is_open = models.Q(ended_at=None) & ~models.Q(kind=LessonKind.PAIRS)
        return self.filter(is_open | models.Exists(unfinished))


class Lesson(AgreedOptions):
    """One activity of a class. It keeps the teacher's latest choices, to offer them next time."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="lessons")
    kind = models.CharField(max_length=16, choices=LessonKind, default=LessonKind.PAIRS)
    side_size = models.PositiveSmallIntegerField(default=1)
    grouping = models.CharField(max_length=16, choices=Grouping, default=Grouping.RANDOM)
    # Pupils who find the game hard get a smaller one.
    eases = models.BooleanField(default=False)
    # Of the plan that started it, to lead the teacher back there.
    week = models.PositiveSmallIntegerField(null=True, blank=True)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = LessonQuerySet.as_manager()

    class Meta:
        ordering = ["-started_at", "-pk"]
        constraints = [
            *AgreedOptions.Meta.constraints,
            models.UniqueConstraint(
                fields=["school_class"],
                condition=models.Q(ended_at=None),
                name="one_lesson_at_a_time",
            ),
        ]

    def __str__(self) -> str:
        return f"Lesson {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("schools:lesson", args=[self.school_class.school_id, self.pk])


class Pairing(models.Model):
    """One game of a lesson, a racer's included. A replay takes the place of the game it follows."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="pairings")
    game = models.OneToOneField(Game, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Pairing {self.pk}"


class ClassGame(models.Model):
    """One secret that a whole class looks for. Pages get `lessons.class_game.picture_of` it."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="class_games")
    secret = models.CharField(max_length=5)
    guesses = models.JSONField(default=list, blank=True)
    # The teacher has turned over the codes that are left, until the next guess.
    lists_codes = models.BooleanField(default=False)
    # Cracked, or ended by a teacher. Only then may the secret be shown.
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["lesson"], condition=models.Q(ended_at=None), name="one_secret_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Class game {self.pk}"

    @property
    def turn_number(self) -> int:
        return len(self.guesses) + 1

    @property
    def space(self) -> CodeSpace:
        """A word that is blocked in mid-game leaves the projector at once, but the secret stays."""
        blocked = frozenset(self.lesson.school_class.school.blocked_words) - {self.secret}
        return CodeSpace(Variant(self.lesson.variant), blocked_words=blocked)


class Idea(models.Model):
    """A pupil's suggestion for the class's next guess. It goes once that guess is played."""

    game = models.ForeignKey(ClassGame, models.CASCADE, related_name="ideas", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="+")
    code = models.CharField(max_length=5)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "pupil"], name="one_idea_a_pupil")]

    def __str__(self) -> str:
        return f"Idea {self.pk}"
