"""Where allauth is fitted to this site: its words, its mail and its limits."""

from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import addresses
from accounts.models import User
from notifications import letters, outbox, preferences

CONFIRM = ("confirm_address", _("Confirm your email address"))
PASSWORD_CHANGED = ("password_changed", _("Your password was changed"))
# allauth's name for each mail -> our template and subject.
MAIL = {
    "email_confirmation_signup": CONFIRM,
    "email_confirmation": CONFIRM,
    "password_reset_key": ("reset_password", _("Choose a new password")),
    "password_changed": PASSWORD_CHANGED,
    "password_reset": PASSWORD_CHANGED,
    "email_changed": ("address_changed", _("Your email address was changed")),
}
WRONG_SIGN_IN = _("That name and password do not match. Check both and try again.")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": WRONG_SIGN_IN,
        "username_password_mismatch": WRONG_SIGN_IN,
        "email_taken": _("That address already has an account. Sign in, or reset its password."),
        "enter_current_password": _("That is not your password. Try again."),
        "too_many_login_attempts": _("Too many wrong tries. Wait five minutes, then try again."),
    }

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        name, subject = MAIL[template_prefix.removeprefix("account/email/")]
        # allauth builds links from the request's host, which need not be the site's address.
        private_link = context.get("activate_url") or context.get("password_reset_url")
        path = urlsplit(private_link).path if private_link else reverse("account_reset_password")
        context = context | {"url": letters.absolute_url(path)}
        outbox.enqueue_letter(
            kind=name,
            key=f"{name}:{uuid4()}",
            to=email,
            letter=letters.write(f"accounts/mail/{name}", context, subject=str(subject)),
            user=context["user"],
            sensitive=bool(private_link),
            now=timezone.now(),
        )

    def send_notification_mail(
        self,
        template_prefix: str,
        user: User,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        if user.email_verified:
            self.send_mail(template_prefix, email or user.email, {"user": user, **(context or {})})

    @transaction.atomic
    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        if not super().confirm_email(request, email_address):
            return False
        preferences.lift_suppression(email_address.email)  # Our mail plainly arrived.
        addresses.copy_state(email_address.user)
        return True

    @transaction.atomic
    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])
        # Whoever knew the old password may have asked to move the account to their own address.
        addresses.cancel_change(user)

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # allauth parses it unguarded, and "//[" cannot be parsed.
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:settings")

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # One count for an account, whether it is named by username or address, on any host.
        login = (credentials.get("email") or credentials.get("username", "")).lower()
        user = User.objects.filter(Q(username__iexact=login) | Q(email=login)).first()
        return f"user:{user.pk}" if user else f"unknown:{login}"
