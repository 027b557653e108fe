"""A lesson's live screen, whatever its kind, and what a teacher does from it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import SignedInRequest
from core.errors import Refused, Stale
from core.http import is_htmx
from core.live import watches
from core.live.watches import Watch
from disputes.models import Case
from disputes.views.referees import give_standard_rulings
from games.topics import games_under
from games.wording.codes import ask_for_code
from presses.exemptions import repeatable
from schools.access import for_teachers
from schools.classes.services import sign_out_class
from schools.lessons import board, class_game, class_picture, race_board, services
from schools.lessons.views.answers import moment_in, show_live
from schools.models import Lesson, LessonKind, School

BOARD = "schools/lessons/board.html"


@repeatable
@for_teachers
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def watch(request: SignedInRequest, school: School, lesson_id: int) -> HttpResponse:
    """It takes the whole-class game's forms, so that a refusal shows on the screen itself."""
    refusal = None
    if request.method == "POST":
        try:
            _lead_the_class(_lesson_in(school, lesson_id, kind=LessonKind.CLASS_GAME), request.POST)
        except Refused as refused:
            refusal = refused
        if not (refusal or is_htmx(request)):
            return redirect("schools:lesson", school.pk, lesson_id)
    watched = _watch(request, school, lesson_id)
    of_its_class = Lesson.objects.filter(
        school_class__school=school, school_class__lessons__pk=lesson_id, pk__gte=lesson_id
    )
    if not (from_then_on := list(of_its_class.select_related("school_class").order_by("pk"))):
        raise Http404
    lesson, latest = from_then_on[0], from_then_on[-1]
    if lesson != latest and "follow" in request.GET:
        # A screen that was left showing the class at play follows on to its new lesson.
        lesson = latest
        if not is_htmx(request):
            return redirect(lesson)
    context = {
        "school": school,
        "school_class": lesson.school_class,
        "lesson": lesson,
        "latest": latest,
        "watch": watched,
    }
    return show_live(request, BOARD, context | _screen_of(lesson, request, watched), refusal)


def _screen_of(lesson: Lesson, request: SignedInRequest, watched: Watch) -> dict[str, Any]:
    if lesson.kind == LessonKind.RACE:
        return {"track": race_board.track_of(lesson, request.user)}
    if lesson.kind == LessonKind.CLASS_GAME:
        game = class_game.latest_game(lesson)
        picture = class_picture.picture_of(game)
        return {
            "picture": picture,
            "left": class_picture.codes_left(picture, as_a_list=game.lists_codes),
            "ideas": class_picture.ideas_for(game),
            "code_hint": ask_for_code(picture.space),
        }
    tiles = board.tiles_of(lesson, request.user, timezone.now())
    return {
        "tiles": tiles,
        "tally": board.tally(tiles),
        # Not how many are proven: the players can see this screen.
        "has_cases": any(tile.case_id for tile in tiles),
        "watch": watched.until(*(tile.stuck_at for tile in tiles)),
    }


def _lead_the_class(lesson: Lesson, post: QueryDict) -> None:
    moment, now = moment_in(post), timezone.now()
    match post.get("act"):
        case "play":
            class_game.play(lesson=lesson, moment=moment, text=post.get("guess", ""), now=now)
        case "list" | "hide" as act:
            class_game.list_codes(lesson=lesson, moment=moment, shown=act == "list")
        case "give_up":
            class_game.give_up(lesson=lesson, moment=moment, now=now)
        case "again":
            class_game.play_again(lesson=lesson, after=moment.game_id)
        case _:
            raise Stale(_("That form did not arrive whole. Please try again."))


@for_teachers
@require_safe
def racers(request: SignedInRequest, school: School, lesson_id: int) -> HttpResponse:
    watched = _watch(request, school, lesson_id)
    lesson = _lesson_in(school, lesson_id)
    if lesson.kind != LessonKind.RACE:
        return redirect(lesson)
    rows = race_board.racers_of(lesson, request.user, timezone.now())
    context = {
        "school": school,
        "school_class": lesson.school_class,
        "lesson": lesson,
        "racers": rows,
        "watch": watched.until(*(racer.run.stuck_at for racer in rows if racer.run)),
    }
    return show_live(request, "schools/lessons/racers.html", context)


@for_teachers
@require_POST
def rule_on_proven(request: SignedInRequest, school: School, lesson_id: int) -> HttpResponse:
    lesson = _lesson_in(school, lesson_id)
    cases = Case.objects.filter(game__in=lesson.pairings.values("game"))
    give_standard_rulings(request, request.user, cases)
    return redirect(lesson)


@for_teachers
def stop_game(request: SignedInRequest, school: School, lesson_id: int) -> HttpResponse:
    lesson, now = _lesson_in(school, lesson_id, kind=LessonKind.PAIRS), timezone.now()
    tiles = board.tiles_of(lesson, request.user, now)
    going = {tile.game_id: tile for tile in tiles if tile.state != board.State.DONE}
    if request.method != "POST":
        context = {"lesson": lesson, "tiles": going.values()}
        return render(request, "schools/lessons/stop.html", context)
    if (game_id := request.POST.get("game", "")) in going:
        services.stop_game(lesson=lesson, game_id=game_id, now=now)
    messages.success(request, _("That game is over. To pair its players again, start more games."))
    return redirect(lesson)


@for_teachers
def end(request: SignedInRequest, school: School, lesson_id: int) -> HttpResponse:
    lesson = _lesson_in(school, lesson_id)
    if request.method != "POST":
        context = {"lesson": lesson, "unfinished": services.unfinished_games(lesson).count()}
        return render(request, "schools/lessons/end.html", context)
    services.end_lesson(lesson=lesson, now=timezone.now())
    going = services.lesson_going(lesson.school_class)
    # From an old tab, it would throw the class out of the lesson that has followed.
    if "sign_out" in request.POST and not (going and going.pk > lesson.pk):
        sign_out_class(school_class=lesson.school_class, lesson=lesson)
    messages.success(request, _("The lesson has ended."))
    return redirect(lesson)


def _watch(request: SignedInRequest, school: School, lesson_id: int) -> Watch:
    return watches.watch(
        request,
        games_under(school.organisation_id),
        screen=board.SCREEN,
        screen_key=lesson_id,
        gate=school.organisation_id,
    )


def _lesson_in(school: School, lesson_id: int, **only: object) -> Lesson:
    lessons = Lesson.objects.filter(school_class__school=school, **only)
    return get_object_or_404(lessons.select_related("school_class"), pk=lesson_id)
