from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from games import hooks as games
        from leagues.matches import progress

        games.result_is_final.append(progress.follow_result)
        games.replay_started.append(progress.enter_replay)
