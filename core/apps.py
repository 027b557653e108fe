from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        from core import jobs, limits
        from core.live import changes

        jobs.every_round.add("upkeep", changes.prune, limits.prune_ended)
