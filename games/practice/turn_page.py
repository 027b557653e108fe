from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.hooks import Part
from games.models import Side
from games.practice.forms import TICK_BOXES
from games.practice.hints import Hints
from games.practice.services import ORIGIN
from games.rules import Action
from games.solver import Level

LEVEL_NAMES = {
    Level.EASY: _("Easy"),
    Level.MEDIUM: _("Medium"),
    Level.STRONG: _("Strong"),
    Level.PERFECT: _("Perfect"),
}


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    game = side.game
    if not game.is_practice or game.is_solo:
        return
    level = Level(side.opponent.computer_level)
    is_own_choice = game.origin == ORIGIN  # And not, say, homework.
    badge = {"level": LEVEL_NAMES[level], "is_own_choice": is_own_choice}
    yield Part("beside", "games/practice/level.html", badge)
    if game.is_over and is_own_choice:
        again = {
            "level": Level.PERFECT if level == Level.STRONG else level,
            "variant": game.variant,
        } | {name: "on" for name in TICK_BOXES if getattr(game, name)}
        yield Part("ending", "games/practice/again.html", {"fields": again})
    elif side.owes == Action.GUESS:
        context = {"hints": Hints(), "url": reverse("games:hint", args=[game.pk])}
        yield Part("beside", "games/practice/hint_part.html", context)
