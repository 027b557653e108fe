from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "notifications"
    verbose_name = _("Mail")

    def ready(self) -> None:
        from notifications import digests, hooks, housekeeping, monitoring
        from notifications.hooks import Kind, Reach

        hooks.kinds[digests.KIND] = Kind(digests.compose, Reach.UNLESS_NONE)
        hooks.kinds[monitoring.ALERT_KIND] = Kind(monitoring.compose_alert, Reach.ALWAYS)
        hooks.jobs += [digests.queue_due, monitoring.alert_operators, housekeeping.prune]
