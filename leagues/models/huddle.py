"""A team's private talk. It belongs to a side of a game, so it needs no `Team` or `Match`."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Side

LONGEST_MESSAGE = 500


class Phrase(models.TextChoices):
    GOOD_IDEA = "good_idea", _("Good idea!")
    WAIT = "wait", _("Wait, I am thinking.")
    VOTE = "vote", _("Please vote.")
    CHECK = "check", _("Let's check the clues again.")
    OTHER = "other", _("Let's try something different.")
    READY = "ready", _("I am ready. Send it!")
    WELL_DONE = "well_done", _("Well done, team!")


class Message(models.Model):
    side = models.ForeignKey(Side, models.CASCADE, related_name="messages")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    phrase = models.CharField(max_length=16, choices=Phrase, blank=True)
    text = models.CharField(max_length=LONGEST_MESSAGE, blank=True)
    sent_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=(models.Q(phrase="") & ~models.Q(text=""))
                | (~models.Q(phrase="") & models.Q(text="")),
                name="a_phrase_or_free_text",
            )
        ]

    def __str__(self) -> str:
        return f"Message {self.pk}"

    @property
    def words(self) -> str:
        return self.text or self.get_phrase_display()


class Suggestion(models.Model):
    """A code put forward. It may become the secret, so it is guarded like one."""

    FOR_SECRET = 0

    side = models.ForeignKey(Side, models.CASCADE, related_name="suggestions", db_index=False)
    number = models.PositiveSmallIntegerField()  # The guess's turn number, or `FOR_SECRET`.
    code = models.CharField(max_length=5)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["side", "number", "code"], name="suggested_once")
        ]

    def __str__(self) -> str:
        return f"Suggestion {self.pk}"


class Vote(models.Model):
    suggestion = models.ForeignKey(Suggestion, models.CASCADE, related_name="votes", db_index=False)
    voter = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["suggestion", "voter"], name="one_vote")]

    def __str__(self) -> str:
        return f"Vote {self.pk}"
