from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.access import SignedInRequest
from core import limits
from schools.access import for_leads
from schools.models import Act, School
from schools.records.export import everything_in
from schools.records.log import record

LINES_A_PAGE = 50
EXPORTS = limits.Limit("exports of a whole school", 10, limits.HOUR)
OF_PUPILS = {
    "imports": (_("Imports"), [Act.IMPORT, Act.NEW_YEAR, Act.UNDO]),
    "exports": (_("Exports"), [act for act in Act if act.startswith("export_")]),
    "erasures": (_("Erasures"), [Act.ERASE, Act.MERGE]),
    "cards": (_("Cards"), [Act.PRINT_CARDS]),
}
OF_STAFF = set(Act).difference(*(acts for _label, acts in OF_PUPILS.values()))
KINDS = {"": (_("Everything"), list(Act)), **OF_PUPILS, "staff": (_("Staff"), list(OF_STAFF))}


@for_leads
@require_safe
def log(request: SignedInRequest, school: School) -> HttpResponse:
    shown = asked if (asked := request.GET.get("show", "")) in KINDS else ""
    lines = school.log.filter(act__in=KINDS[shown][1])
    pages = Paginator(lines.select_related("by", "teacher", "school_class"), LINES_A_PAGE)
    context = {
        "school": school,
        "page": pages.get_page(request.GET.get("page")),
        "kinds": [(kind, label) for kind, (label, _acts) in KINDS.items()],
        "shown": shown,
    }
    return render(request, "schools/records/log.html", context)


@for_leads
@limits.posts_limited(EXPORTS, by=lambda request: request.user.pk)
def export(request: SignedInRequest, school: School) -> HttpResponse:
    if request.method != "POST":
        return render(request, "schools/records/export.html", {"school": school})
    now = timezone.now()
    record(school, Act.EXPORT_ALL, request.user, now, pupils=school.pupils.count())
    name = f"{slugify(school.name, allow_unicode=True) or 'school'}-{school.today(now)}.zip"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(everything_in(school), "application/zip", headers=headers)
