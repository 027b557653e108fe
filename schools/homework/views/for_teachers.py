from datetime import timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import SignedInRequest
from core.http import is_htmx
from core.live import watches
from core.live.watches import Watch
from core.refusals import refusal_as_message, refusal_on_form
from schools.access import class_in, for_teachers, pupil_in
from schools.homework import reports, setting
from schools.homework.forms import DueDateForm, HomeworkForm, MorePupilsForm
from schools.homework.standings import standings_in
from schools.models import Homework, School
from schools.names import labels_of
from schools.topics import homework_in

A_PAGE = 20
# The worker announces no review, so a page that is waiting for one looks again.
REVIEW_TAKES = timedelta(seconds=10)


@for_teachers
@require_safe
def class_homework(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    watch = _watch(request, school)
    school_class = class_in(school, class_id)
    ids = school_class.homework.values_list("pk", flat=True)
    page = Paginator(ids, A_PAGE).get_page(request.GET.get("page"))
    shown = school_class.homework.filter(pk__in=list(page))
    standings = standings_in(school, shown, timezone.now())
    context = {
        "school": school,
        "school_class": school_class,
        "page": page,
        "rows": [(work, reports.tally(each)) for work, each in standings.items()],
        "watch": watch.until(school.midnight_after(timezone.now())),
    }
    return _live(request, "schools/homework/class.html", context)


@for_teachers
def set_homework(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    school_class, now = class_in(school, class_id), timezone.now()
    form = HomeworkForm(
        school_class,
        request.POST or None,
        link=request.GET,
        due_on=setting.usual_due_date(school, now),
    )
    if form.is_valid():
        with refusal_on_form(form):
            work = setting.set_homework(school_class=school_class, now=now, **form.cleaned_data)
            messages.success(request, _("The homework is set. It is on their home pages now."))
            return redirect(work)
    context = {
        "school": school,
        "school_class": school_class,
        "form": form,
        "pupils": {str(pk): label for pk, label in labels_of(list(form.here)).items()},
    }
    return render(request, "schools/homework/set.html", context)


@for_teachers
def homework(request: SignedInRequest, school: School, homework_id: int) -> HttpResponse:
    watch = _watch(request, school)
    work, now = _homework_in(school, homework_id), timezone.now()
    form = DueDateForm(request.POST or None, initial={"due_on": work.due_on})
    if form.is_valid():
        with refusal_on_form(form, "due_on"):
            setting.change_due_date(homework=work, due_on=form.cleaned_data["due_on"], now=now)
            messages.success(request, _("The date is changed."))
            return redirect(work)
    standings = standings_in(school, Homework.objects.filter(pk=work.pk), now)[work]
    rows = reports.reports_on(standings)
    is_closed = not school.calendar.open_days().is_open(work.due_on)
    context = {
        "school": school,
        "school_class": work.school_class,
        "homework": work,
        "form": form,
        "rows": rows,
        "without": labels_of(list(setting.pupils_without(work))),
        "tally": reports.tally(standings),
        "commonest": reports.commonest_in(rows),
        "is_due_when_closed": is_closed and work.due_on >= school.today(now),
        "watch": _until_stale(watch, school, rows),
    }
    return _live(request, "schools/homework/homework.html", context)


@for_teachers
@require_safe
def pupils_work(
    request: SignedInRequest, school: School, homework_id: int, pupil_id: int
) -> HttpResponse:
    watch = _watch(request, school)
    work, pupil = _homework_in(school, homework_id), pupil_in(school, pupil_id)
    standings = standings_in(school, Homework.objects.filter(pk=work.pk), timezone.now(), pupil)
    if not (rows := reports.reports_on(standings[work])):
        raise Http404
    context = {
        "school": school,
        "school_class": work.school_class,
        "homework": work,
        "report": rows[0],
        "watch": _until_stale(watch, school, rows),
    }
    return _live(request, "schools/homework/pupil.html", context)


@for_teachers
@require_POST
def give(request: SignedInRequest, school: School, homework_id: int) -> HttpResponse:
    work = _homework_in(school, homework_id)
    form = MorePupilsForm(work, request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors["pupils"][0]))
        return redirect(work)
    with refusal_as_message(request):
        setting.give_to(homework=work, pupils=form.cleaned_data["pupils"])
        messages.success(request, _("It is on their home pages now."))
    return redirect(work)


@for_teachers
@require_POST
def withdraw(request: SignedInRequest, school: School, homework_id: int) -> HttpResponse:
    work = _homework_in(school, homework_id)
    with refusal_as_message(request):
        setting.withdraw(homework=work, now=timezone.now())
    return redirect(work)


@for_teachers
@require_POST
def put_back(request: SignedInRequest, school: School, homework_id: int) -> HttpResponse:
    work = _homework_in(school, homework_id)
    with refusal_as_message(request):
        setting.put_back(homework=work)
        messages.success(request, _("The homework is on their home pages again."))
    return redirect(work)


def _homework_in(school: School, homework_id: int) -> Homework:
    theirs = Homework.objects.filter(school_class__school=school)
    return get_object_or_404(theirs.select_related("school_class"), pk=homework_id)


def _watch(request: SignedInRequest, school: School) -> Watch:
    return watches.watch(request, homework_in(school.pk), gate=school.organisation_id)


def _until_stale(watch: Watch, school: School, rows: list[reports.Report]) -> Watch:
    """Work turns late at midnight."""
    now, awaits_review = timezone.now(), any(row.awaits_review for row in rows)
    return watch.until(school.midnight_after(now), now + REVIEW_TAKES if awaits_review else None)


def _live(request: SignedInRequest, template: str, context: dict[str, object]) -> HttpResponse:
    return render(request, f"{template}#live" if is_htmx(request) else template, context)
