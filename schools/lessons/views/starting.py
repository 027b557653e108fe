"""Starting a lesson of any kind. Each form names the lesson that it would end."""

from typing import Any

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.access import SignedInRequest
from core.errors import Stale
from core.http import whole_number
from core.refusals import refusal_on_form
from games.score_sheets import score_sheet_for
from schools.access import class_in, for_teachers
from schools.lessons import class_game, pairs, race, services
from schools.lessons.forms import ClassGameForm, PairUpForm, PlacesForm, RaceForm
from schools.models import Lesson, LessonKind, School, SchoolClass
from schools.names import labels_of

ROWS_ON_A_SHEET = 12


@for_teachers
def start_class_game(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    school_class, kind = class_in(school, class_id), LessonKind.CLASS_GAME
    form = ClassGameForm(request.POST or None, last=_last(school_class, kind))
    if form.is_valid():
        with refusal_on_form(form):
            return redirect(
                class_game.start_class_game(**form.cleaned_data, **_terms(request, school_class))
            )
    context = _context(school_class, kind, form)
    return render(request, "schools/lessons/start_class_game.html", context)


@for_teachers
def start_race(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    school_class, kind = class_in(school, class_id), LessonKind.RACE
    form = RaceForm(request.POST or None, last=_last(school_class, kind))
    if form.is_valid():
        with refusal_on_form(form):
            return redirect(race.start_race(**form.cleaned_data, **_terms(request, school_class)))
    context = _context(school_class, kind, form)
    return render(request, "schools/lessons/start_race.html", context)


@for_teachers
def pair_up(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    school_class, kind = class_in(school, class_id), LessonKind.PAIRS
    form = PairUpForm(school_class, request.POST or None, _last(school_class, kind), request.GET)
    if form.is_valid():
        with refusal_on_form(form):
            try:
                return _place_or_start(request, school_class, form)
            except Stale:  # A double click.
                return redirect(services.lesson_going(school_class) or school_class)
    context = _context(school_class, kind, form)
    here = school_class.pupils.filter(archived_at=None)
    free = list(
        (pairs.free_pupils(school_class) if context["to_join"] else here).select_related("user")
    )
    context |= {
        "free": {str(pk): label for pk, label in labels_of(free).items()},
        "ticked": request.POST.getlist("present"),
    }
    return render(request, "schools/lessons/pair_up.html", context)


def _place_or_start(
    request: SignedInRequest, school_class: SchoolClass, form: PairUpForm
) -> HttpResponse:
    post, options, choices = request.POST, form.chosen_options(), form.choices()
    present, smaller = list(form.cleaned_data["present"]), None
    is_placed = "placed" in post
    keeps_places = is_placed or "swapping" in post
    if keeps_places or "choose" in post:
        pairs.check_number(len(present))
        if not keeps_places:
            present, smaller = pairs.propose(
                school_class, present, options.variant, **choices, now=timezone.now()
            )
        places = PlacesForm(
            present, choices["side_size"], options.variant, smaller, post if keeps_places else None
        )
        if not (is_placed and places.is_valid()):
            context = _context(school_class, LessonKind.PAIRS, form) | {"places": places}
            return render(request, "schools/lessons/places.html", context)
        present, smaller = places.in_order(), places.smaller()
    lesson = pairs.start_games(
        present=present,
        options=options,
        in_order=is_placed,
        smaller=smaller,
        week=form.cleaned_data["week"],
        **choices,
        **_terms(request, school_class),
    )
    return redirect(lesson)


@for_teachers
@require_safe
def score_sheets(request: SignedInRequest, school: School) -> HttpResponse:
    context = {"school": school, "rows": range(1, ROWS_ON_A_SHEET + 1), "copies": range(2)}
    context |= score_sheet_for(request.GET.get("variant", ""))
    return render(request, "schools/lessons/score_sheets.html", context)


def _last(school_class: SchoolClass, kind: LessonKind) -> Lesson | None:
    """Whose choices the form offers again."""
    return school_class.lessons.filter(kind=kind).first() or school_class.lessons.first()


def _terms(request: SignedInRequest, school_class: SchoolClass) -> dict[str, Any]:
    replaces = whole_number(request.POST, "replaces")
    return {"school_class": school_class, "replaces": replaces, "now": timezone.now()}


def _context(school_class: SchoolClass, kind: LessonKind, form: Form) -> dict[str, Any]:
    going = services.lesson_going(school_class)
    # Pairs left unfinished last week must not keep their players out of this week's plan.
    is_same_plan = going and form["week"].value() in (None, "", str(going.week))
    joins = going and going.kind == kind == LessonKind.PAIRS and is_same_plan
    return {
        "school": school_class.school,
        "school_class": school_class,
        "kind": kind,
        "form": form,
        "to_join": going if joins else None,
        "to_end": None if joins else going,
    }
