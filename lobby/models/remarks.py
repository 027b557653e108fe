from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Game


class Remark(models.Model):
    """One of the set phrases, which are all that strangers can say to each other."""

    class Phrase(models.TextChoices):
        HELLO = "hello", _("Hello!")
        GOOD_LUCK = "good_luck", _("Good luck")
        NICE_GUESS = "nice_guess", _("Nice guess")
        THINKING = "thinking", _("I need to think")
        SORRY = "sorry", _("Sorry for the wait")
        GOOD_GAME = "good_game", _("Good game")
        WELL_PLAYED = "well_played", _("Well played")
        THANKS = "thanks", _("Thank you")
        GOODBYE = "goodbye", _("Goodbye")

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    phrase = models.CharField(max_length=16, choices=Phrase)
    said_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.get_phrase_display()
