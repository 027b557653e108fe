from contextlib import closing
from datetime import timedelta

from django.utils import timezone

from games.services import pulse
from ops.timekeeper import Timekeeper
from tests.factories import PASSWORD
from tests.games_played import fresh, new_game
from tools.drills.player import Player
from tools.drills.processes import CHECKOUT, LOOPBACK, Server, free_port, wait_for

AT_ONCE = {"starts_at_once": True, "abortable": False}


def test_killing_serve_in_the_middle_of_a_minute_costs_nobody_time(child_env, tmp_path, ann, ben):
    env = child_env | {"PYTHONPATH": str(CHECKOUT), "TMPDIR": str(tmp_path)}
    with Server("--no-worker", env=env, log=tmp_path / "serve.log") as server:
        wait_for(pulse.last_beat, "the first beat")
        game = new_game(ann, ben, turn_minutes=1, now=timezone.now(), setting=AT_ONCE)
        wait_for(lambda: pulse.last_beat() > game.started_at, "the clock to be watched")
        server.stop()
        left = fresh(game).sides[0].deadline - timezone.now()

        server.start()
        back_at = timezone.now()
        wait_for(lambda: pulse.last_beat() > back_at, "the outage to be made up for")
        assert fresh(game).sides[0].deadline - back_at >= left - timedelta(seconds=0.5)
        with closing(Player(server.url)) as player:
            player.sign_in("ann", PASSWORD)
            board = player.guess(player.open(game.get_absolute_url()), "1234")
        assert board.headline == "Waiting for ben"


def test_no_beat_is_noted_while_the_web_server_is_silent(transactional_db, ann, ben):
    now = timezone.now()
    pulse.note_beat(now)
    new_game(ann, ben, turn_minutes=1, now=now, setting=AT_ONCE)
    timekeeper = Timekeeper(LOOPBACK, free_port())
    timekeeper.was_down = False
    timekeeper.tick()
    assert (pulse.last_beat(), timekeeper.was_down) == (now, True)
