"""A class list lives for one request. It is never in the session, the database or a log."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from games.views.board import is_htmx
from schools.access import for_teachers
from schools.forms import telling_refusals
from schools.imports import confirmation, matching, services
from schools.imports.forms import MappingForm, SourceForm
from schools.models import School
from schools.rosters import Roster, UnreadableRoster, read_roster

PAGE = "schools/imports/import.html"


@for_teachers
@sensitive_post_parameters()
@sensitive_variables()
def preview(request: SignedInRequest, school: School) -> HttpResponse:
    if request.method != "POST":
        form = SourceForm(initial={"default_class": request.GET.get("class", "")})
        return render(request, PAGE, {"school": school, "form": form})
    form = SourceForm(request.POST, request.FILES)
    mapping_form = MappingForm(request.POST) if "remap" in request.POST else None
    context = {"school": school, "form": form, **_read(school, form, mapping_form)}
    return render(request, f"{PAGE}#preview" if is_htmx(request) else PAGE, context)


def _read(school: School, form: SourceForm, mapping_form: MappingForm | None) -> dict[str, Any]:
    problems = [
        f"{sent[name].label}: {error}" if name in sent.fields else error
        for sent in filter(None, [form, mapping_form])
        for name, errors in sent.errors.items()
        for error in errors
    ]
    if problems:
        return {"problems": problems}
    try:
        roster = read_roster(form.content, mapping_form.mapping() if mapping_form else None)
    except UnreadableRoster as error:
        offer = MappingForm.showing(error.layout) if error.layout.columns else None
        return {"problems": [str(error)], "mapping_form": offer}
    return {
        "mapping_form": MappingForm.showing(roster.layout),
        **_compare(school, roster, form.cleaned_data["default_class"]),
    }


def _compare(school: School, roster: Roster, default_class: str) -> dict[str, Any]:
    pupils = services.pupils_of(school)
    # With no pupils yet there is nobody to duplicate, so the class can be named later.
    if not (default_class or pupils or any(row.class_name for row in roster.pupils)):
        default_class = _("My class")
    rows = matching.fill_classes(roster.pupils, pupils, default_class)
    if classless := next((row for row in rows if not row.class_name), None):
        text = _("Row %(row)s has no class. Type one in the Class box above, and preview again.")
        return {"problems": [text % {"row": classless.row}]}
    plan = matching.plan(rows, pupils)
    return {
        "plan": plan,
        "skipped": roster.skipped,
        "sealed": confirmation.seal(school, rows, plan.missing),
    }


@for_teachers
@require_POST
@sensitive_post_parameters()
@sensitive_variables()
def confirm(request: SignedInRequest, school: School) -> HttpResponse:
    with telling_refusals(request):
        rows, missing = confirmation.unseal(school, request.POST.get("pupils", ""))
        archive = missing if "archive_missing" in request.POST else set()
        services.import_pupils(school=school, rows=rows, archive=archive, now=timezone.now())
        messages.success(request, _("The class list is saved."))
        listed = {row.class_name.casefold() for row in rows}
        classes = [each for each in school.classes.all() if each.name.casefold() in listed]
        if len(classes) == 1:
            return redirect("schools:class_cards", school.pk, classes[0].pk)
        return redirect(school)
    return redirect("schools:import", school.pk)
