from django.apps import AppConfig
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from allauth.core.internal import ratelimit

        from accounts import addresses, sessions
        from notifications import hooks

        hooks.address_suppressed.append(addresses.note_suppressed)
        hooks.suppression_lifted.append(addresses.note_suppression_lifted)
        hooks.jobs.append(sessions.prune_expired)

        # A class signing in together queues for one counter. allauth has no setting for this wait,
        # and after its own one second it answers "too many requests".
        ratelimit.CACHE_LOCK_WAIT_TIMEOUT = 10

        # Django words this for programmers. Set here, it reaches allauth's and the admin's fields.
        MaxLengthValidator.message = _(
            "That has %(show_value)d characters. Shorten it to %(limit_value)d."
        )
