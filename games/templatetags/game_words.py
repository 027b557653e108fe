from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language

from games.rules import Clue
from games.wording.codes import bulls_in_words, clue_in_words, cows_in_words
from notifications.times import moment_in_words

register = template.Library()
register.filter("bulls", bulls_in_words)
register.filter("cows", cows_in_words)
register.filter("clue", clue_in_words)
register.filter("moment", moment_in_words)


@register.filter
def with_icons(clue: Clue) -> str:
    return _rendered_clue(clue, get_language())


# A sheet shows the same few clues over and over, so each is rendered once for each language.
@cache
def _rendered_clue(clue: Clue, language: str | None) -> str:
    return render_to_string("parts/clue.html", clue._asdict())
