import re
import signal
import socket
import subprocess
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command

from disputes.models import Case
from games.models import Game, Side
from ops import worker
from ops.demo import sandbox, school, tour
from tests.disputes.helpers import adjudicators_group
from tools.drills.player import Player, Unanswered
from tools.drills.processes import CHECKOUT, MANAGE, free_port, wait_for
from tools.release_fixture import reading


def test_the_demo_serves_its_people_and_leaves_a_real_site_alone(fresh_env, tmp_path):
    port, log, scratch = free_port(), tmp_path / "log", tmp_path / "scratch"
    url = f"http://127.0.0.1:{port}"
    scratch.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as mail_server, log.open("w") as output:
        real_site = {
            "DATABASE_URL": f"sqlite:///{tmp_path}/real.sqlite3",
            "EMAIL_URL": f"smtp://127.0.0.1:{mail_server.getsockname()[1]}",
            "SECRET_KEY": "refused if it is read",
            "SITE_URL": "https://localhost",
            "TMPDIR": str(scratch),
        }
        command = [*MANAGE, "serve", "--demo", f"--port={port}"]
        server = subprocess.Popen(command, env=fresh_env | real_site, stdout=output)
        try:
            wait_for(lambda: server.poll() is not None or answers(url), "the demo")
            look_around(url, log)
        finally:
            server.send_signal(signal.SIGTERM)
            server.wait(30)
        mail_server.setblocking(False)
        with pytest.raises(BlockingIOError):
            mail_server.accept()
    assert server.returncode == 0
    assert sorted(tmp_path.rglob("*")) == [log, scratch]


def answers(url):
    with closing(Player(url)) as visitor, suppress(Unanswered):
        return visitor.get("/healthz")


def look_around(url, log):
    _, *paragraphs = log.read_text().split("\n\n")
    assert len(paragraphs) == 14
    assert len(set(re.findall(r"\(password (\S+)\)", log.read_text()))) == 12
    for paragraph in paragraphs:
        with closing(Player(url)) as visitor:
            if card := re.search(r"\(card code (\S+)\)", paragraph):
                send(visitor, "/card/", code=card[1], confirm="")
            else:
                login, password = re.match(r"(\S+)  \(password (\S+)\)", paragraph).groups()
                send(visitor, "/accounts/login/", login=login, password=password)
            assert not {"csrftoken", "messages", "sessionid"} & set(visitor.cookies)
            pages = [visitor.get(path).text for path in re.findall(rf"{url}(\S+)", paragraph)]
            assert visitor.get(re.search(r'"(/static/[^"]+)"', pages[0])[1]).body

    assert "Subject:" not in log.read_text()
    with closing(Player(url)) as visitor:
        send(visitor, "/accounts/password/reset/", email="maya@example.org")
    wait_for(lambda: "maya@example.org" in log.read_text(), "the mail to be printed", seconds=30)


def send(visitor, path, **fields):
    visitor.get(path)
    visitor.cookies["csrftoken"] = visitor.cookies["demo_csrftoken"]
    visitor.post(path, fields, expect=(302,))
    del visitor.cookies["csrftoken"]


def test_the_demo_is_in_mid_play_even_early_on_a_monday(db, mailoutbox):
    now = datetime(2027, 1, 4, 0, 30, tzinfo=UTC)
    adjudicators_group()
    tour.build(now)
    assert mailoutbox == []
    worker.run_once(now + timedelta(minutes=10))

    assert Game.objects.live().count() == 8
    assert not Side.objects.filter(deadline__lt=now + timedelta(days=2)).exists()
    assert not Side.objects.filter(last_acted_at__gt=now).exists()
    case = reading.games()[Case.objects.open().get().game_id]
    assert (case["sides"][1]["secret"], case["turns"][0]) == ("4271", "seat 0: 1234 1B1C")
    table = reading.tables()[school.LEAGUE]
    assert [int(line.split()[-1]) for line in table] == [5, 4, 3, 2, 2, 0]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("serve --port 9000 --demo", True),
        ("serve --dem", True),
        ("serve --", False),
        ("backup --demo", False),
        ("", False),
    ],
)
def test_the_sandbox_is_entered_however_the_option_is_written(arguments, expected):
    assert sandbox.is_asked_for(arguments.split()) is expected


def test_the_sandbox_knows_every_variable_that_the_settings_read():
    readers = ("config/settings.py", "ops/environment.py", "ops/provider_settings.py")
    source = "".join((CHECKOUT / name).read_text() for name in readers)
    read = set(re.findall(r'\b(?:text|number|switch)\("([A-Z_]+)"', source))
    for provider in re.findall(r'\b_app\(\s*"(\w+)"', source):
        read |= {f"{provider.upper()}_CLIENT_{part}" for part in ("ID", "SECRET")}
    assert read == {"DATA_DIR", *sandbox.REAL_SITES_VARIABLES}


def test_the_demo_is_refused_outside_its_sandbox():
    with pytest.raises(CommandError, match="The demo has its own settings"):
        call_command("serve", demo=True)
