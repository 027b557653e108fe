"""How much a request may hold. It is checked here, once, before any view looks at it.

Some work on text, such as normalising accents, grows with the square of its length. Each form has
tighter limits of its own, which it explains beside the field.
"""

from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from math import ceil

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

Handler = Callable[[HttpRequest], HttpResponse]

KB, MB = 1024, 1024 * 1024
LONGEST_FIELD = 5000
LONGEST_PATH = 1000


@dataclass(frozen=True)
class Allowance:
    body: int = 256 * KB
    # Fields whose readers check their size, and say more about it than we could.
    long_fields: tuple[str, ...] = ()
    too_big: StrOrPromise = ""


USUAL = Allowance()
CLASS_LIST = Allowance(
    6 * MB,
    long_fields=("names", "carried"),
    too_big=gettext_lazy("This list is over 5 MB. Split it into smaller files."),
)
ALLOWANCES = {
    "puzzles:check": Allowance(long_fields=("sheet",)),
    "schools:import": CLASS_LIST,
    "schools:new_year": CLASS_LIST,
    "schools:league_schools": Allowance(long_fields=("names",)),
    "schools:confirm_import": Allowance(6 * MB, long_fields=("pupils",)),
}


def allowance_for(path: str) -> Allowance:
    try:
        return ALLOWANCES.get(resolve(path).view_name, USUAL)
    except Resolver404:
        return USUAL


def body_fits(path: str, size: int) -> bool:
    return size <= USUAL.body or size <= allowance_for(path).body


def size_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (excess := _excess(request)):
            return get_response(request)
        status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        response = render(request, "413.html", {"excess": excess}, status=status)
        response["X-Problem"] = "too-long"
        return response

    return middleware


def _excess(request: HttpRequest) -> str:
    """What there is too much of, in words."""
    path, size = request.path_info, request.META.get("CONTENT_LENGTH") or ""
    if len(path) > LONGEST_PATH:
        return _("The address is too long. Check that you copied it only once.")
    if size.isdecimal() and not body_fits(path, int(size)):
        text = _("You sent %(size)s KB, and this page takes up to %(most)s KB.")
        allowance = allowance_for(path)
        figures = {"size": f"{ceil(int(size) / KB):,}", "most": f"{allowance.body // KB:,}"}
        return str(allowance.too_big) or text % figures
    if request.encoding:  # Our pages send UTF-8, and some other codecs are very slow to decode.
        request.encoding = "utf-8"
    longest = _longest(request.GET)
    if _longest(request.POST) > LONGEST_FIELD:
        longest = max(longest, _longest(request.POST, besides=allowance_for(path).long_fields))
    if longest > LONGEST_FIELD:
        text = _("One of the boxes has %(length)s characters. No box takes more than %(most)s.")
        return text % {"length": f"{longest:,}", "most": f"{LONGEST_FIELD:,}"}
    return ""


def _longest(fields: QueryDict, besides: tuple[str, ...] = ()) -> int:
    lengths = (
        len(text)
        for name, values in fields.lists()
        if name not in besides
        for text in (name, *values)
    )
    return max(lengths, default=0)
