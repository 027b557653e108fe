"""The one way to draw a code, a clue or a keypad. Each tag takes a `CodeSpace` or a variant.

A picture is stored as a letter, so a template that prints a code by itself shows nonsense.
"""

import re
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import mark_safe

from core.templatetags.fragments import fragment
from games.pictures import PicturedTurn
from games.rules import PICTURES, Clue, CodeSpace, Variant
from games.rules.codes import PICTURE_NAME
from games.wording.codes import code_aloud, code_in_words, turn_aloud

register = template.Library()

NAMED = rf"\b(?:[Tt]he )?(?:{PICTURE_NAME.pattern})\b"
ROW_OF_NAMES = re.compile(rf"{NAMED}(?:, {NAMED})*")


@register.simple_tag
def code(text: str, space: CodeSpace | str) -> str:
    """`{% code row.guess picture.space %}`"""
    if not _space(space).is_pictures:
        return format_html('<span class="code">{}</span>', text)
    pictures = format_html_join(" ", "{}", ([_picture(symbol)] for symbol in text))
    return format_html('<span class="code pictures">{}</span>', pictures)


@register.simple_tag
def symbol(text: str, space: CodeSpace | str) -> str:
    """One symbol with nothing round it, for a cell or a button."""
    return _picture(text) if _space(space).is_pictures else text


@register.simple_tag
def clue(given: Clue, space: CodeSpace | str) -> str:
    """In a game of pictures, two cows are drawn as two cows."""
    bulls, cows = given
    name = "parts/herd.html" if _space(space).is_pictures else "parts/clue.html"
    return fragment(name, bulls=bulls, cows=cows)


@register.simple_tag
def turn(row: PicturedTurn, space: CodeSpace) -> str:
    """A score sheet's line, in one tag because every board draws many."""
    return format_html(
        '<span class="round">{}</span> {} {}',
        row.round or "",
        code(row.guess, space),
        clue(row.clue, space) if row.clue else "",
    )


@register.simple_tag
def keypad(field_id: str, space: CodeSpace | str) -> str:
    """Types into the field with that id. The page loads js/keypad.js."""
    # Without its blocked words, so that every school shares one drawing.
    return fragment("parts/keypad.html", field_id=field_id, space=CodeSpace(_space(space).variant))


@register.simple_tag
def sample(space: CodeSpace | str) -> str:
    """Marks a game of pictures in a list, for someone who cannot read its name."""
    space = _space(space)
    if not space.is_pictures:
        return ""
    pictures = code(space.alphabet[: space.length], space)
    return format_html('<span aria-hidden="true">{}</span> ', pictures)


@register.simple_tag
def sign(name: str, space: CodeSpace | str) -> str:
    """Goes before a button's words in a game of pictures, whose players may not read yet."""
    return (
        format_html('<span class="sign sign-{}"></span> ', name)
        if _space(space).is_pictures
        else ""
    )


@register.simple_tag
def sign_or_words(name: str, words: str, space: CodeSpace | str) -> str:
    """For a button with no room for both."""
    if not _space(space).is_pictures:
        return words
    return format_html('{}<span class="visually-hidden">{}</span>', sign(name, space), words)


@register.simple_tag
def spoken(guess: str, given: Clue, space: CodeSpace | str) -> str:
    """The attribute that has a turn read out by parts/read_aloud.html."""
    return format_html('data-aloud="{}"', turn_aloud(guess, Clue(*given), _space(space)))


@register.filter
def in_words(text: str, space: CodeSpace | str) -> str:
    """For mail, an attribute or the middle of a translated sentence."""
    return code_in_words(text, _space(space))


@register.filter
def illustrated(sentence: str, space: CodeSpace | str) -> str:
    """One of the site's own sentences, with the pictures drawn in place of their names."""
    if not _space(space).is_pictures:
        return sentence

    def draw(row: re.Match[str]) -> str:
        pictures = code("".join(name[0] for name in PICTURE_NAME.findall(row[0])), space)
        return format_html('<span class="in-sentence">{}</span>', pictures)

    return mark_safe(ROW_OF_NAMES.sub(draw, conditional_escape(sentence)))


@register.filter
def aloud(text: str, space: CodeSpace | str) -> str:
    return code_aloud(text, _space(space))


@register.filter
def times(count: int) -> range:
    return range(count)


def _space(space: CodeSpace | str) -> CodeSpace:
    return space if isinstance(space, CodeSpace) else _plain_space(space)


@cache
def _plain_space(variant: str) -> CodeSpace:
    return CodeSpace(Variant(variant))


def _picture(symbol: str) -> str:
    name = PICTURES[symbol]
    address = static(f"img/pictures/{name}.svg")
    return format_html('<img class="symbol" src="{}" alt="{}">', address, name)
