from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.access import SignedInRequest
from puzzles.worksheets.sets import MOST_COPIES
from schools.access import class_in, for_teachers
from schools.lessons.plans import PLANS
from schools.lessons.plans.shapes import Activity, Start
from schools.lessons.services import lesson_going
from schools.models import LessonKind, School, SchoolClass

ROUTES = {
    Start.CLASS_GAME: ("schools:start_class_game", _("Start the whole-class game")),
    Start.RACE: ("schools:start_race", _("Start the race")),
    Start.PAIRS: ("schools:pair_up", _("Pair up the class")),
    Start.HOMEWORK: ("schools:set_homework", _("Set the homework")),
    Start.PUZZLE: ("puzzles:new", _("Open a puzzle")),
    Start.SHEETS: ("puzzles:sheets", _("Make the sheets")),
}


class Button(NamedTuple):
    url: str
    label: StrOrPromise
    # It posts, with nothing left to choose. The others open a page with the choices filled in.
    starts_at_once: bool
    choices: Mapping[str, object]


@for_teachers
@require_safe
def plan(request: SignedInRequest, school: School, class_id: int, week: int) -> HttpResponse:
    school_class = class_in(school, class_id)
    if not 1 <= week <= len(PLANS):
        raise Http404
    chosen = PLANS[week - 1]
    context = {
        "school": school,
        "school_class": school_class,
        "plans": PLANS,
        "week": week,
        "plan": chosen,
        "activities": [(each, _button(each, school_class, week)) for each in chosen.activities],
        "to_end": lesson_going(school_class),
    }
    return render(request, "schools/lessons/plan.html", context)


def _button(activity: Activity, school_class: SchoolClass, week: int) -> Button:
    route, label = ROUTES[activity.start]
    of_the_class = [school_class.school_id, school_class.pk] if route.startswith("schools:") else []
    url = reverse(route, args=of_the_class)
    choices = dict(activity.choices)
    if activity.start in LessonKind.values:
        choices["week"] = week
    elif activity.start == Start.SHEETS:
        choices["copies"] = min(school_class.pupils.filter(archived_at=None).count(), MOST_COPIES)
    if activity.start in (Start.CLASS_GAME, Start.RACE):
        return Button(url, label, starts_at_once=True, choices=choices)
    return Button(f"{url}?{urlencode(choices)}", label, starts_at_once=False, choices={})
