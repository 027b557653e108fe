from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DisputesConfig(AppConfig):
    name = "disputes"
    verbose_name = _("Disputes")

    def ready(self) -> None:
        from disputes.services import fallback, opening
        from games import hooks as games
        from notifications import hooks as notifications

        games.hold_result.append(opening.run_final_check)
        # First, so that other listeners never see a finished game with an open dispute.
        games.result_is_final.insert(0, opening.close_overtaken_dispute)
        notifications.jobs.append(fallback.rule_on_neglected_disputes)
