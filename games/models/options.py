from dataclasses import fields

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rules import Options, Variant
from games.rules.options import TURN_MINUTES

VARIANT_NAMES = {
    Variant.THREE_PICTURES.value: _("Three pictures"),
    Variant.FOUR_PICTURES.value: _("Four pictures"),
    Variant.THREE_DIGITS.value: _("Three digits"),
    Variant.CLASSIC.value: _("Classic"),
    Variant.FIVE_DIGITS.value: _("Five digits"),
    Variant.WORDS.value: _("Words"),
}
OPTION_NAMES = tuple(option.name for option in fields(Options))


class AgreedOptions(models.Model):
    """`Options` as columns. Fill them with `Model(**asdict(options))`."""

    variant = models.CharField(max_length=16, choices=VARIANT_NAMES, default=Variant.CLASSIC.value)
    leading_zero = models.BooleanField(default=False)
    instant_win = models.BooleanField(default=False)
    three_strikes = models.BooleanField(default=False)
    repeat_loses_turn = models.BooleanField(default=False)
    replay_draws = models.BooleanField(default=False)
    by_hand = models.BooleanField(default=False)
    casual = models.BooleanField(default=False)
    own_pace = models.BooleanField(default=False)
    turn_days = models.PositiveSmallIntegerField(null=True, blank=True, default=3)
    turn_minutes = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        abstract = True
        # A model with constraints of its own must list these among them.
        constraints = [
            models.CheckConstraint(
                condition=models.Q(turn_minutes=None)
                | models.Q(turn_minutes__in=TURN_MINUTES, turn_days=None),
                name="%(class)s_has_days_or_minutes",
            )
        ]

    @property
    def options(self) -> Options:
        values = {name: getattr(self, name) for name in OPTION_NAMES}
        values["variant"] = Variant(self.variant)
        return Options(**values)
