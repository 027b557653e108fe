"""A pupil's way into their own class's lesson. The address is the same for everyone."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import SignedInRequest, signed_in
from accounts.topics import affairs_of
from core.errors import Refused
from core.http import is_htmx
from core.live import watches
from games.wording.codes import ask_for_code
from presses.exemptions import repeatable
from schools.lessons import board, class_game, class_picture, race, services
from schools.lessons.views.answers import moment_in, show_live
from schools.models import Lesson, LessonKind


@repeatable
@signed_in
@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def my_lesson(request: SignedInRequest) -> HttpResponse:
    """Left open, it follows the class from one activity to the next."""
    user, refusal = request.user, None
    if not user.is_pupil:
        raise Http404
    if request.method == "POST":
        post = request.POST
        try:
            class_game.suggest(player=user, moment=moment_in(post), text=post.get("guess", ""))
        except Refused as refused:
            refusal = refused
        if not (refusal or is_htmx(request)):
            return redirect("schools:my_lesson")
    watch = watches.watch(request, affairs_of(user.pk), screen=board.PUPILS_SCREEN)
    context = {"watch": watch} | _part_in(services.lesson_to_join(user.pk), user.pk)
    return show_live(request, "schools/lessons/my_lesson.html", context, refusal)


def _part_in(lesson: Lesson | None, pupil_id: int) -> dict[str, Any]:
    if not lesson or lesson.kind == LessonKind.RACE:
        game = services.lesson_games_of([pupil_id]).first()
        return {"is_race": bool(lesson), "game_url": game and game.get_absolute_url()}
    latest = class_game.latest_game(lesson)
    picture = class_picture.picture_of(latest)
    return {
        "picture": picture,
        "idea": latest.ideas.filter(pupil=pupil_id).values_list("code", flat=True).first(),
        "code_hint": ask_for_code(picture.space),
    }


@repeatable
@signed_in
@require_POST
def join_race(request: SignedInRequest) -> HttpResponse:
    if not request.user.is_pupil:
        raise Http404
    try:
        return redirect(race.join(player=request.user, now=timezone.now()))
    except Refused as refusal:
        messages.info(request, refusal.message)
        return redirect("lobby:home")
