from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts.access import public
from presses.exemptions import repeatable
from puzzles.sheets.checking import check_sheet
from puzzles.sheets.forms import SheetForm
from puzzles.sheets.report import in_words


@repeatable
@public
@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def check(request: HttpRequest) -> HttpResponse:
    form = SheetForm(request.POST if request.method == "POST" else None, label_suffix="")
    report = in_words(check_sheet(form.reading)) if form.is_valid() else None
    return render(request, "puzzles/check.html", {"form": form, "report": report})
