from django.apps import AppConfig


class PressesConfig(AppConfig):
    name = "presses"

    def ready(self) -> None:
        from core import jobs
        from presses import ledger

        jobs.every_round.add("upkeep", ledger.prune)
