"""The kinds of puzzle and their levels, as people choose them."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Kind(TextChoices):
    CRACK = "crack", _("Crack the code")
    WRONG_CLUE = "wrong-clue", _("Find the wrong clue")
    COUNT = "count", _("Counting practice")


LEVEL_NAMES = {
    Kind.CRACK: {1: _("Rule out and count"), 2: _("Compare clues"), 3: _("Suppose, then check")},
    Kind.WRONG_CLUE: {
        1: _("You can see the code"),
        2: _("Two clues disagree"),
        3: _("Three clues disagree"),
    },
}
