"""Django's cached template loader, which also remembers the output of constant tags.

`{% translate "Guess" %}`, `{% static "site.css" %}` and `{% url "lobby:home" %}` give the same text
every time, yet working them out afresh is nearly half the cost of drawing a page.
"""

from functools import cache, lru_cache
from typing import Any

from django.template import Context, Node, Template
from django.template.defaulttags import CsrfTokenNode, URLNode
from django.template.loader_tags import IncludeNode
from django.template.loaders import cached
from django.templatetags.i18n import TranslateNode
from django.templatetags.static import StaticNode
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import get_language


class Loader(cached.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        if not hasattr(template, "remembers_constants"):
            for node in template.nodelist.get_nodes_by_type(Node):
                if _is_constant(node):
                    _remember_output(node)
                elif isinstance(node, URLNode) and not (node.kwargs or node.asvar):
                    _remember_addresses(node)
                elif isinstance(node, IncludeNode) and _is_literal(node.template):
                    _remember_template(node)
                elif isinstance(node, CsrfTokenNode):
                    node.render = csrf_field  # type: ignore[method-assign]
            # `{% extends %}` would search its parent for blocks on every page.
            nodes: Any = template.nodelist
            nodes.get_nodes_by_type = cache(nodes.get_nodes_by_type)
            template.remembers_constants = True  # type: ignore[attr-defined]
        return template


def language_of(context: Context) -> str | None:
    """Even asking for the language is slow, and a page is drawn in only one."""
    notes: dict[str, str | None] = vars(context)
    if "language" not in notes:
        notes["language"] = get_language()
    return notes["language"]


def csrf_field(context: Context) -> str:
    """What `{% csrf_token %}` draws. A page's forms share it, and it goes with the page."""
    notes: dict[str, str] = vars(context)
    if "csrf_field" not in notes:
        notes["csrf_field"] = CsrfTokenNode().render(context)
    return notes["csrf_field"]


def _is_constant(node: Node) -> bool:
    if not (isinstance(node, TranslateNode | StaticNode | URLNode) and node.token):
        return False
    _, *arguments = node.token.split_contents()
    return len(arguments) == 1 and arguments[0][0] in "\"'" and "|" not in arguments[0]


def _is_literal(expression: Any) -> bool:
    return isinstance(expression.var, str) and not expression.filters


class _IncludedTemplate:
    """Stands in for the name in `{% include "parts/header.html" %}`, and looks it up only once."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.template: Template | None = None

    def resolve(self, context: Any) -> Template:
        self.template = self.template or context.template.engine.get_template(self.name)
        return self.template


def _remember_template(node: Any) -> None:
    node.template = _IncludedTemplate(node.template.var)


def _remember_output(node: Node) -> None:
    render = node.render
    outputs: dict[tuple[str | None, bool], str] = {}

    def remembered(context: Context) -> str:
        key = language_of(context), context.autoescape
        if key not in outputs:
            outputs[key] = render(context)
        return outputs[key]

    node.render = remembered  # type: ignore[method-assign]


def _remember_addresses(node: URLNode) -> None:
    """For `{% url "games:game" game_id %}`, which each page of a game asks for again."""

    def remembered(context: Context) -> str:
        arguments = (str(argument.resolve(context)) for argument in node.args)
        address = _address(node.view_name.resolve(context), *arguments)
        return escape(address) if context.autoescape else address

    node.render = remembered  # type: ignore[method-assign]


@lru_cache(maxsize=4096)
def _address(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)
