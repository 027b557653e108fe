from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "puzzles"

    def ready(self) -> None:
        from puzzles.daily import wiring as daily

        daily.connect()
