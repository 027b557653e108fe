"""Puzzles for anyone. Their forms use GET: an answer changes nothing, and needs no cookie."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import public
from games.picker import KINDS_OF_CODE
from games.rules import Variant
from games.solver.puzzles import new_miscount_puzzle, new_puzzle
from puzzles import supply
from puzzles.counting import CountForm, CountPart
from puzzles.cracking.forms import PuzzleForm
from puzzles.cracking.part import PuzzlePart
from puzzles.kinds import LEVEL_NAMES, Kind
from puzzles.miscounts import MiscountForm, MiscountPart
from puzzles.play.addresses import Address

SAMPLES = {
    Variant.THREE_PICTURES: "daf",
    Variant.FOUR_PICTURES: "ebcd",
    Variant.THREE_DIGITS: "427",
    Variant.CLASSIC: "4271",
    Variant.FIVE_DIGITS: "42719",
    Variant.WORDS: "lamb",
}


@public
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    chosen = request.GET.get("variant")
    context = {
        "chosen": chosen if chosen in KINDS_OF_CODE else Variant.CLASSIC,
        "variants": [(each, name, SAMPLES[each]) for each, name in KINDS_OF_CODE.items()],
        "crack_levels": LEVEL_NAMES[Kind.CRACK],
        "wrong_clue_levels": LEVEL_NAMES[Kind.WRONG_CLUE],
    }
    return render(request, "puzzles/play/index.html", context)


@public
@require_safe
@never_cache
def new(request: HttpRequest) -> HttpResponse:
    """Everyone who follows the same link gets a different puzzle."""
    asked = request.GET
    kind, variant = asked.get("kind", Kind.CRACK), asked.get("variant", Variant.CLASSIC)
    return redirect(Address.or_404(kind, variant, asked.get("level", 1), supply.any_number()).url)


@public
@require_safe
@supply.explaining_refusals
def crack(request: HttpRequest, variant: str, level: int, number: int) -> HttpResponse:
    address = Address.or_404(Kind.CRACK, variant, level, number)
    space = supply.space_for(request, address.space)
    puzzle = supply.make(new_puzzle, space, level, str(number))
    form = PuzzleForm(puzzle, _sent(request, "answer", "hint", "mark"))
    taken = max(_carried(request, "hints"), form.hint_asked)
    part = PuzzlePart(form, taken, form.answer_given, method="get", hidden={"hints": taken})
    return render(request, "puzzles/play/crack.html", {"address": address, "part": part})


@public
@require_safe
@supply.explaining_refusals
def miscount(request: HttpRequest, variant: str, level: int, number: int) -> HttpResponse:
    address = Address.or_404(Kind.WRONG_CLUE, variant, level, number)
    space = supply.space_for(request, address.space)
    puzzle = supply.make(new_miscount_puzzle, space, level, str(number))
    part = MiscountPart(MiscountForm(puzzle, request.GET), _carried(request, "hints"))
    return render(request, "puzzles/play/miscount.html", {"address": address, "part": part})


@public
@require_safe
@supply.explaining_refusals
def count(request: HttpRequest, variant: str, number: int) -> HttpResponse:
    address = Address.or_404(Kind.COUNT, variant, 1, number)
    space = supply.space_for(request, address.space)
    question = supply.make(supply.count_question, space, address.level, str(number))
    part = CountPart(CountForm(question, _sent(request, "bulls", "cows")), _carried(request, "run"))
    return render(request, "puzzles/play/count.html", {"address": address, "part": part})


def _sent(request: HttpRequest, *fields: str) -> QueryDict | None:
    """A shared link may have gained a query of its own, which is no answer."""
    return request.GET if any(name in request.GET for name in fields) else None


def _carried(request: HttpRequest, name: str) -> int:
    """A small count that travels in the address."""
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) <= 4 else 0
