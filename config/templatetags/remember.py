"""`{% remember a b %}...{% endremember %}` draws its contents once for each `a`, `b` and language.

The values must be hashable, or lists of what is, and must cover all that the contents show. Then
nothing ever needs invalidating. Django's `{% cache %}` costs as much as a small fragment saves.
"""

from dataclasses import dataclass
from functools import lru_cache

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from config.templating import language_of

DRAWINGS_PER_FRAGMENT = 2000

register = template.Library()


@register.tag
def remember(parser: Parser, token: Token) -> template.Node:
    values = [parser.compile_filter(bit) for bit in token.split_contents()[1:]]
    contents = parser.parse(["endremember"])
    parser.delete_first_token()
    return RememberNode(values, contents)


@dataclass
class Drawing:
    html: str | None = None


class RememberNode(template.Node):
    def __init__(self, values: list[FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist
        self.drawing_for = lru_cache(DRAWINGS_PER_FRAGMENT)(lambda *key: Drawing())

    def render(self, context: template.Context) -> str:
        values = (value.resolve(context) for value in self.values)
        key = (tuple(value) if isinstance(value, list) else value for value in values)
        drawing = self.drawing_for(language_of(context), *key)
        if drawing.html is None:
            drawing.html = self.nodelist.render(context)
        return drawing.html
