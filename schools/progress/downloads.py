"""Each takes a post, because it adds a line to the school's log."""

import io

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.access import SignedInRequest
from core import xlsx_writing
from core.csv_writing import write_csv
from schools.access import class_in, for_teachers
from schools.models import Act, School
from schools.progress import sheets
from schools.progress.figures import progress_in
from schools.records import homework_sheets, log

FILES = {("progress", "xlsx"), ("progress", "csv"), ("homework", "csv")}


@for_teachers
def class_progress(
    request: SignedInRequest, school: School, class_id: int, sheet: str, extension: str
) -> HttpResponse:
    """A workbook has both sheets, and a CSV file has one."""
    if (sheet, extension) not in FILES:
        raise Http404
    school_class, now = class_in(school, class_id), timezone.now()
    if request.method != "POST":
        return redirect("schools:class_progress", school.pk, school_class.pk)
    rows = progress_in(school_class, now, with_teams="alone" not in request.POST)
    log.record(
        school, Act.EXPORT_PROGRESS, request.user, now, pupils=len(rows), school_class=school_class
    )
    tables = {
        "progress": sheets.progress(rows),
        "homework": homework_sheets.of_classes(school, [school_class]),
    }
    with timezone.override(school.zone):
        if extension == "xlsx":
            content = xlsx_writing.workbook({key.title(): each for key, each in tables.items()})
            content_type = xlsx_writing.CONTENT_TYPE
        else:
            write_csv(file := io.BytesIO(), tables[sheet])
            content, content_type = file.getvalue(), "text/csv; charset=utf-8"
    stem = slugify(f"{school_class.name} {sheet} {school.today(now)}", allow_unicode=True)
    headers = {"Content-Disposition": content_disposition_header(True, f"{stem}.{extension}")}
    return HttpResponse(content, content_type, headers=headers)
