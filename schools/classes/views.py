"""Messages name no child, because Django keeps a message in a cookie until it is shown."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from core.refusals import refusal_as_message, refusal_on_form
from schools.access import class_in, for_teachers, pupil_in
from schools.classes import services
from schools.classes.forms import PupilForm, RenameForm, TickedPupilsForm
from schools.classes.live_games import in_a_game
from schools.lessons.plans import PLANS
from schools.lessons.services import lesson_games_of, lesson_going, stop_games_of
from schools.models import Pupil, School, SchoolClass


@for_teachers
def class_page(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    school_class = class_in(school, class_id)
    form = TickedPupilsForm(school_class, request.POST or None)
    if form.is_valid():
        with refusal_on_form(form, "class_name"):
            return _act_on_ticked(request, school_class, form)
    pupils = list(school_class.pupils.select_related("user"))
    context = {
        "school": school,
        "school_class": school_class,
        "form": form,
        "ticked": request.POST.getlist("pupils"),
        "current": [pupil for pupil in pupils if not pupil.archived_at],
        "archived": [pupil for pupil in pupils if pupil.archived_at],
        "lessons": school_class.lessons.all()[:5],
        "plans": PLANS,
        "lesson_going": lesson_going(school_class),
    }
    if school_class.year:
        context["moved_on"] = school_class.past_pupils.exclude(
            school_class=school_class
        ).select_related("user", "school_class")
        context["lessons"] = school_class.lessons.all()
        return render(request, "schools/classes/past_class.html", context)
    return render(request, "schools/classes/class.html", context)


def _act_on_ticked(
    request: SignedInRequest, school_class: SchoolClass, form: TickedPupilsForm
) -> HttpResponse:
    school, pupils = school_class.school, list(form.cleaned_data["pupils"])
    count = len(pupils)
    action, name = form.cleaned_data["action"], form.cleaned_data["class_name"]
    if action in ("move", "archive") and (warning := _mid_game(request, school, pupils, form)):
        return warning
    match action:
        case "move":
            school_class = services.move(school=school, pupils=pupils, class_name=name)
            done = ngettext("%(n)s pupil moved here.", "%(n)s pupils moved here.", count)
        case "archive":
            services.archive(school=school, pupils=pupils, now=timezone.now())
            done = ngettext("%(n)s pupil archived.", "%(n)s pupils archived.", count)
        case "restore":
            services.restore(school=school, pupils=pupils, class_name=name)
            done = ngettext("%(n)s pupil restored.", "%(n)s pupils restored.", count)
        case "erase_for_good":
            services.erase(pupils=pupils, by=request.user, now=timezone.now())
            done = ngettext("%(n)s pupil erased.", "%(n)s pupils erased.", count)
        case _:
            context = {"school_class": school_class, "pupils": pupils}
            return render(request, "schools/classes/erase.html", context)
    messages.success(request, done % {"n": count})
    return redirect(school_class)


def _mid_game(
    request: SignedInRequest, school: School, pupils: list[Pupil], form: Form
) -> HttpResponse | None:
    """A page that asks first, if any of them is playing. Once it is answered, None."""
    playing = in_a_game(school.pupils.filter(pk__in=[pupil.pk for pupil in pupils]))
    if "stop_games" in request.POST:
        stop_games_of(school=school, pupil_ids=playing, now=timezone.now())
    if not playing or "warned" in request.POST:
        return None
    context = {
        "form": form,
        "playing": [pupil for pupil in pupils if pupil.pk in playing],
        "is_archiving": form.cleaned_data.get("action") == "archive",
        "in_a_lesson": lesson_games_of(playing).exists(),
    }
    return render(request, "schools/classes/mid_game.html", context)


@for_teachers
@require_POST
def sign_out_class(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    school_class = class_in(school, class_id)
    services.sign_out_class(school_class=school_class, lesson=school_class.lessons.first())
    messages.success(request, _("Everyone in the class is signed out."))
    return redirect(school_class)


@for_teachers
def rename(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    school_class = class_in(school, class_id)
    form = RenameForm(request.POST or None, initial={"name": school_class.name})
    if form.is_valid():
        with refusal_on_form(form, "name"):
            services.rename_class(school_class=school_class, name=form.cleaned_data["name"])
            return redirect(school_class)
    context = {"school": school, "school_class": school_class, "form": form}
    return render(request, "schools/classes/rename.html", context)


@for_teachers
@require_POST
def delete(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    school_class = class_in(school, class_id)
    with refusal_as_message(request):
        services.delete_class(school_class=school_class)
        messages.success(request, _("The class is deleted."))
        return redirect(school)
    return redirect(school_class)


@for_teachers
def pupil_page(request: SignedInRequest, school: School, pupil_id: int) -> HttpResponse:
    pupil = pupil_in(school, pupil_id)
    shown = {"name": pupil.name, "class_name": pupil.school_class, "reference": pupil.reference}
    form = PupilForm(request.POST or None, initial=shown)
    if form.is_valid():
        is_moving = form.cleaned_data["class_name"].casefold() != pupil.school_class.name.casefold()
        if is_moving and (warning := _mid_game(request, school, [pupil], form)):
            return warning
        with refusal_on_form(form, "reference"):
            services.edit_pupil(pupil=pupil, **form.cleaned_data)
            messages.success(request, _("The pupil's details are saved."))
            return redirect(pupil)
    context = {"school": school, "school_class": pupil.school_class, "pupil": pupil, "form": form}
    return render(request, "schools/classes/pupil.html", context)
