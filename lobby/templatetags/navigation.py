from django import template
from django.template import Context

from lobby.navigation import Navigation

register = template.Library()


@register.simple_tag(takes_context=True)
def navigation(context: Context) -> Navigation:
    # The page for a server error has no request, and one refused early has no user.
    request = context.get("request")
    return Navigation.of(request) if request and hasattr(request, "user") else Navigation()
