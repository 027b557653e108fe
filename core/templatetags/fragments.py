"""`{% fragment %}`: an include for markup that is the same for everyone, and so is drawn once.

The template sees its arguments and nothing else: no request, no user, none of the page's
variables. Those arguments are also the cache's key, so no edit can show one reader another's data.
"""

from dataclasses import is_dataclass
from functools import lru_cache
from typing import Any

from django import template
from django.core.signals import setting_changed
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def fragment(template_name: str, **arguments: object) -> str:
    return _drawn(template_name, get_language(), **arguments)


@lru_cache(maxsize=512, typed=True)
def _drawn(template_name: str, language: str | None, /, **arguments: object) -> str:
    for name, value in arguments.items():
        # A model or a request can change and still be the same key.
        if not (isinstance(value, str | int) or is_dataclass(value)):
            raise TypeError(f"{name} must be text, a number or a frozen dataclass.")
    return render_to_string(template_name, arguments)


@receiver(setting_changed)
def _forget(**kwargs: Any) -> None:
    _drawn.cache_clear()
