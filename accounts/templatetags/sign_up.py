from urllib.parse import quote

from django import template
from django.conf import settings
from django.template import Context
from django.urls import reverse

from accounts import sign_up_policy

register = template.Library()


@register.simple_tag(takes_context=True)
def sign_up_url(context: Context) -> str:
    """Empty for someone who may not sign up, so that no page offers a way that leads nowhere."""
    request = context.get("request")  # The page for a server error is drawn without one.
    if not (request and sign_up_policy.may_sign_up(request)):
        return ""
    invitation = sign_up_policy.invitation_in_hand(request)
    return reverse("account_signup") + (f"?next={quote(invitation)}" if invitation else "")


@register.simple_tag
def guests_can_sign_up() -> bool:
    return bool(settings.ACCOUNT_SIGNUP_ENABLED)
