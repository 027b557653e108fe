from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from accounts.other_tabs import cookie_name

register = template.Library()


@register.simple_tag
def other_tabs_script() -> str:
    """For every page that is drawn for someone who is signed in."""
    return format_html(
        '<script src="{}" data-cookie="{}" defer></script>',
        static("js/other-tabs.js"),
        cookie_name(),
    )
