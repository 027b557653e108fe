"""Drawing the pad's grid, whose 24 to 130 buttons would double the turn page's work in a loop."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from core.templatetags.fragments import fragment
from games.rules import CodeSpace, Variant
from games.rules.pad import RUBBED_OUT, cells_of
from games.wording.pad import cell_name, mark_names

register = template.Library()

COLUMNS_ON_A_PHONE = 13


@register.simple_tag
def pad_grid(marks: Mapping[str, str] | None, space: CodeSpace) -> str:
    """A column of buttons for each symbol. The page loads css/pad.css."""
    by_symbol: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for key, mark in sorted((marks or {}).items()):
        by_symbol[key[0]].append((key, mark))
    places = fragment("games/turn/pad_places.html", length=space.length)
    language = get_language()
    pieces = []
    for number, symbol in enumerate(space.alphabet):
        if number % COLUMNS_ON_A_PHONE == 0:
            pieces.append(places)
        pieces.append(_column(symbol, tuple(by_symbol[symbol]), space.variant, language))
    return SafeString("".join(pieces))


# Apart from the fragments' cache, from which columns would push everything else.
@lru_cache(maxsize=2048)
def _column(
    symbol: str, marked: tuple[tuple[str, str], ...], variant: Variant, language: str | None
) -> str:
    space, marks, names = CodeSpace(variant), dict(marked), mark_names()
    buttons = []
    for key, cell in cells_of(symbol, space.length).items():
        mark, name = marks.get(key, RUBBED_OUT), cell_name(cell, space)
        label = f"{name}: {names[mark]}" if mark else name
        buttons.append((cell, mark, cell.mark_after(mark), label))
    return render_to_string("games/turn/pad_column.html", {"buttons": buttons, "space": space})
