from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.access import public
from core import limits
from games.picker import KINDS_OF_CODE
from games.rules import CodeSpace
from puzzles import supply
from puzzles.worksheets.forms import SheetsForm
from puzzles.worksheets.sets import SheetSet

# A set holds up to 36 puzzles. This allows for a staff room, with second thoughts.
NEW_SETS = limits.Limit("puzzle sheets", 60, 10 * limits.MINUTE)


@public
@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    """A link may fill in any of the choices."""
    initial = {"number": supply.any_number()} | request.GET.dict()
    form = SheetsForm(initial=initial, label_suffix="")
    return render(request, "puzzles/worksheets/choose.html", {"form": form})


@public
@require_safe
@supply.explaining_refusals
def print_sheets(request: HttpRequest) -> HttpResponse:
    form = SheetsForm(request.GET, label_suffix="")
    if not form.is_valid():
        return render(request, "puzzles/worksheets/choose.html", {"form": form})
    limits.spend(NEW_SETS.on(limits.network_of(request)), now=timezone.now())
    choices = dict(form.cleaned_data)
    space = supply.space_for(request, CodeSpace(choices.pop("variant")))
    chosen = SheetSet(space=space, **choices)
    sheets = chosen.different_sheets()
    context = {"set": chosen, "space": space, "kind_of_code": KINDS_OF_CODE[space.variant]}
    # Each different sheet is drawn once, however many copies there are.
    drawn = [
        render_to_string("puzzles/worksheets/sheet.html", context | {"sheet": sheet})
        for sheet in sheets
    ]
    context |= {"sheets": sheets, "pile": chosen.pile(drawn)}
    return render(request, "puzzles/worksheets/print.html", context)
