from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from accounts import addresses, sessions
        from core import jobs
        from notifications import hooks

        hooks.address_suppressed.append(addresses.note_suppressed)
        hooks.suppression_lifted.append(addresses.note_suppression_lifted)
        jobs.every_round.add("upkeep", sessions.prune_expired)
