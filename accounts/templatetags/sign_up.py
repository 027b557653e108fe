from django import template
from django.conf import settings
from django.urls import reverse

register = template.Library()


@register.simple_tag
def sign_up_url() -> str:
    """Empty while sign-up is closed, so that no page offers a way in that leads nowhere."""
    return reverse("account_signup") if settings.ACCOUNT_SIGNUP_ENABLED else ""
