from contextlib import closing
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from games.services import pulse
from ops.timekeeper import Timekeeper
from tests.factories import PASSWORD
from tests.games_played import MONDAY, fresh, new_game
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


@pytest.mark.parametrize(("seconds_a_game", "is_an_outage"), [(2, False), (3, True)])
def test_a_long_sweep_is_no_outage_unless_the_database_stalls(
    ann, ben, time_machine, monkeypatch, seconds_a_game, is_an_outage
):
    time_machine.move_to(MONDAY, tick=False)
    pulse.note_beat(MONDAY)
    for _game in range(3):
        new_game(ann, ben, turn_minutes=1, setting=AT_ONCE)
    lock = Game.objects.lock
    monkeypatch.setattr(
        Game.objects, "lock", lambda game_id: time_machine.shift(seconds_a_game) or lock(game_id)
    )
    monkeypatch.setattr(Timekeeper, "site_answers", lambda self: True)
    Timekeeper(LOOPBACK, free_port()).sweep()
    assert pulse.last_beat() == (MONDAY if is_an_outage else MONDAY + timedelta(seconds=6))


def test_no_beat_is_noted_while_the_web_server_is_silent(transactional_db, ann, ben):
    now = timezone.now()
    pulse.note_beat(now)
    new_game(ann, ben, turn_minutes=1, now=now, setting=AT_ONCE)
    timekeeper = Timekeeper(LOOPBACK, free_port())
    timekeeper.was_down = False
    timekeeper.tick()
    assert (pulse.last_beat(), timekeeper.was_down) == (now, True)
