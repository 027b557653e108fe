from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from accounts.other_tabs import cookie_name
from core.live import protocol
from core.live.watches import Ticket

register = template.Library()


@register.simple_tag(takes_context=True)
def stream_script(context: template.Context) -> str:
    """For every page that is live, or drawn for someone who is signed in."""
    request = context["request"]
    is_signed_in = request.user.is_authenticated
    return format_html(
        '<script src="{}" data-address="{}" data-sign-in="{}" data-cookie="{}" defer></script>',
        static("js/stream.js"),
        protocol.PATH,
        Ticket().signed_for(request) if is_signed_in else "",
        cookie_name() if is_signed_in else "",
    )
