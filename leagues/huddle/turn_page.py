"""The huddle's pieces of the turn page, and the forms in them."""

from collections.abc import Callable, Iterator

from django.http import QueryDict
from django.utils import timezone

from accounts.models import User
from core.http import number_named
from games.hooks import Actor, Part
from games.models import Game, Side
from games.rules import Action
from leagues.huddle import services
from leagues.huddle.pictures import huddle_of
from leagues.models import Phrase
from leagues.models.huddle import LONGEST_MESSAGE

FORMS: dict[str, Callable[[QueryDict, Actor], Game]] = {
    "suggest": lambda post, actor: services.suggest(
        text=_suggested(post), number=number_named(post, "number"), **actor
    ),
    "vote": lambda post, actor: services.vote(suggestion_id=number_named(post, "idea"), **actor),
    "say": lambda post, actor: services.say(
        text=post.get("message", ""), phrase=post.get("phrase", ""), **actor
    ),
    "take_over": lambda post, actor: services.take_over(**actor),
}


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    # Someone who left gets the finished board back, but not what was said without them.
    if not (side.is_team and viewer in side.players):
        return
    huddle = huddle_of(side, viewer, timezone.now())
    context = {"huddle": huddle, "phrases": Phrase.choices, "longest_message": LONGEST_MESSAGE}
    # A spokesperson has one box, and either sends what is in it or suggests it.
    shares_a_box = side.spokesperson_id == viewer.pk and side.owes != Action.COUNT
    context["has_own_box"] = not shares_a_box
    if shares_a_box and side.may_confer:
        yield Part("code_buttons", "leagues/huddle/suggest_button.html", context)
    if not side.game.is_over:
        # The form for the secret stands above the sheets, and what is suggested for it goes there.
        yield Part("top" if huddle.is_for_secret else "move", "leagues/huddle/ideas.html", context)
    if huddle.remarks or not side.game.is_over:
        yield Part("beside", "leagues/huddle/talk.html", context)


def _suggested(post: QueryDict) -> str:
    return post.get("suggestion") or post.get("guess") or post.get("secret") or ""
