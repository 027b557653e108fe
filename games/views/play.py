"""The turn page: one URL shows it and takes all of its forms."""

from collections.abc import Callable

from django.http import HttpResponse, QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts.access import SignedInRequest, signed_in
from core.errors import Refused, Stale
from core.http import number_named, whole_number
from games import hooks
from games.hooks import Actor
from games.models import Game
from games.rules import Clue
from games.services import moves
from games.services.pad import write_on_pad
from games.views.board import act, look
from presses.exemptions import repeatable_if


def _form_named(post: QueryDict) -> str:
    """A button named `instead` hands the fields to another form. htmx fails on a second `form`."""
    return post.get("instead") or post.get("form", "")


# The forms in `FORMS` name what they answer. Those of upper apps are guarded like any other.
@repeatable_if(lambda request: _form_named(request.POST) in FORMS)
@signed_in
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def game(request: SignedInRequest, game_id: str) -> HttpResponse:
    if request.method != "POST":
        return look(request, game_id)
    form = _form_named(request.POST)
    actor = Actor(game_id=game_id, player=request.user, now=timezone.now())
    take = FORMS.get(form) or hooks.page_forms.get(form, _unknown)
    return act(request, game_id, form, lambda: take(request.POST, actor))


def _secret(post: QueryDict, actor: Actor) -> Game:
    return moves.lock_secret(text=None if "pick" in post else post.get("secret", ""), **actor)


def _guess(post: QueryDict, actor: Actor) -> Game:
    return moves.make_guess(
        text=post.get("guess", ""),
        number=number_named(post, "turn"),
        confirmed=post.get("confirmed", ""),
        **actor,
    )


def _count(post: QueryDict, actor: Actor) -> Game:
    bulls, cows = whole_number(post, "bulls"), whole_number(post, "cows")
    if bulls is None or cows is None:
        raise Refused(_("Choose how many bulls and how many cows. Choose 0 if there are none."))
    return moves.give_count(clue=Clue(bulls, cows), number=number_named(post, "turn"), **actor)


def _pad(post: QueryDict, actor: Actor) -> Game:
    marks = dict(mark.partition(":")[::2] for mark in post.getlist("mark"))
    return write_on_pad(
        marks=marks,
        notes=post.get("notes"),
        notes_before=post.get("notes_before"),
        rub_out=post.get("rub_out", ""),
        **actor,
    )


def _unknown(post: QueryDict, actor: Actor) -> Game:
    raise Stale(_("That form did not arrive whole. Please try again."))


FORMS: dict[str, Callable[[QueryDict, Actor], Game]] = {
    "ready": lambda post, actor: moves.say_ready(**actor),
    "secret": _secret,
    "guess": _guess,
    "count": _count,
    "pad": _pad,
    "resign": lambda post, actor: moves.resign(**actor),
    "abort": lambda post, actor: moves.abort(**actor),
    "extra_day": lambda post, actor: moves.give_extra_day(
        deadline=number_named(post, "deadline"), **actor
    ),
}
