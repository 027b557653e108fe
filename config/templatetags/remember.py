"""`{% remember a b %}...{% endremember %}` draws its contents once for each `a`, `b` and language.

The values must be hashable, or lists of what is, and must cover all that the contents show. Then
nothing ever needs invalidating. Django's `{% cache %}` costs as much as a small fragment saves.
The one exception is `{% csrf_token %}`, which is cut out and filled in for each reader.

`{% remember a unless x y %}` draws afresh, and keeps nothing, when `x` or `y` is true. That is for
fragments that may show what someone typed.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from config.templating import csrf_field, language_of

DRAWINGS_PER_FRAGMENT = 2000
CSRF_FIELD = re.compile(r'<input type="hidden" name="csrfmiddlewaretoken" value="\w*">')

register = template.Library()


@register.tag
def remember(parser: Parser, token: Token) -> template.Node:
    bits = token.split_contents()[1:]
    split = bits.index("unless") if "unless" in bits else len(bits)
    values = [parser.compile_filter(bit) for bit in bits[:split]]
    exceptions = [parser.compile_filter(bit) for bit in bits[split + 1 :]]
    contents = parser.parse(["endremember"])
    parser.delete_first_token()
    return RememberNode(values, exceptions, contents)


@dataclass
class Drawing:
    around_csrf_fields: list[str] | None = None


class RememberNode(template.Node):
    def __init__(
        self, values: list[FilterExpression], exceptions: list[FilterExpression], nodelist: NodeList
    ) -> None:
        self.values, self.exceptions, self.nodelist = values, exceptions, nodelist
        self.drawing_for = lru_cache(DRAWINGS_PER_FRAGMENT)(lambda *key: Drawing())

    def render(self, context: template.Context) -> str:
        if any(exception.resolve(context) for exception in self.exceptions):
            return self.nodelist.render(context)
        values = (value.resolve(context) for value in self.values)
        key = (tuple(value) if isinstance(value, list) else value for value in values)
        drawing = self.drawing_for(language_of(context), *key)
        if drawing.around_csrf_fields is None:
            drawing.around_csrf_fields = CSRF_FIELD.split(self.nodelist.render(context))
        pieces = drawing.around_csrf_fields
        return csrf_field(context).join(pieces) if len(pieces) > 1 else pieces[0]
