"""The files in deploy/, run for real: nginx with HTTPS, in front of two web processes.

On PostgreSQL the site is also behind PgBouncer, in transaction mode.
"""

import os
import re
import shutil
import socket
import sqlite3
import ssl
import subprocess
from contextlib import ExitStack, closing
from types import SimpleNamespace
from zipfile import ZipFile

import psutil
import psycopg
import pytest

from tests.live import Stream
from tests.ops.pgbouncer import PGBOUNCER, pooled
from tools.drills.player import Player, play_a_game
from tools.drills.processes import (
    CHECKOUT,
    MANAGE,
    Process,
    Server,
    bare_environment,
    free_port,
    wait_for,
)

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
PASSWORD = "three odd words"
pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="needs nginx")


class Nginx(Process):
    """The shipped file, with only its name, ports and folders changed."""

    def __init__(self, folder, *, port, upstream):
        self.port, self.plain_port = port, free_port()
        site = re.sub(r" *listen \[::\].*\n", "", (CHECKOUT / "deploy/nginx.conf").read_text())
        for shipped, here in {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "127.0.0.1:8000;": f"127.0.0.1:{upstream};",
            "/etc/letsencrypt/live/play.example.org": str(folder),
            "/var/log/nginx": str(folder),
            "play.example.org": "localhost",
        }.items():
            assert shipped in site
            site = site.replace(shipped, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        spools = "".join(f"{kind}_temp_path {folder}/spool-{kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
            f" http {{ access_log off; {spools}\n{site} }}"
        )
        command = [NGINX, "-e", "stderr", "-c", str(folder / "nginx.conf")]
        super().__init__(command, env=bare_environment(), log=folder / "nginx.log")

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@pytest.fixture(scope="module")
def site(tmp_path_factory, empty_database, spare_migrating):
    folder, port = tmp_path_factory.mktemp("deployment"), free_port()
    spare_migrating(folder / "data")
    certificate = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
        " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
        " -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(certificate.split(), cwd=folder, check=True, capture_output=True)
    url, tls = (
        f"https://localhost:{port}",
        ssl.create_default_context(cafile=folder / "fullchain.pem"),
    )
    variables = {"DATA_DIR": str(folder / "data"), "SITE_URL": url, "WEB_PROCESSES": "2"}
    visitors = []

    def visitor(address=url):
        visitors.append(Player(address, tls=tls))
        return visitors[-1]

    with ExitStack() as stack:
        if database := stack.enter_context(empty_database()):
            if not PGBOUNCER:
                pytest.skip("needs PgBouncer")
            variables["DATABASE_URL"] = stack.enter_context(pooled(database["DATABASE_URL"]))
        server = stack.enter_context(Server(env=bare_environment() | variables, log=folder / "log"))
        nginx = stack.enter_context(Nginx(folder, port=port, upstream=server.port))
        yield SimpleNamespace(
            url=url, tls=tls, folder=folder, server=server, nginx=nginx, visitor=visitor, **database
        )
    for each in visitors:
        each.close()


def signed_up(site, name):
    player = site.visitor()
    player.sign_up(name, PASSWORD)
    return player


def heading(response):
    return re.search(r"<h1>(.*?)</h1>", response.text)[1]


def logs_of_nginx(site):
    return "".join(path.read_text() for path in site.folder.glob("*.log"))


def database_of(site):
    if url := getattr(site, "DATABASE_URL", None):
        return psycopg.connect(url, autocommit=True)
    path = site.folder / "data/db.sqlite3"
    return closing(sqlite3.connect(path, timeout=20, isolation_level=None))


def connections_of(server):
    """The id of the web process that holds each one, by the port of its other end."""
    return {
        held.raddr.port: process.pid
        for process in psutil.Process(server.pid).children(recursive=True)
        for held in process.net_connections()
        if held.raddr and held.laddr.port == server.port
    }


def a_stream_in_each_process(stack, site, player, board):
    streams = {}
    for _ in range(100):
        before = connections_of(site.server)
        stream = Stream(site.url, board.news_path, player.cookies, tls=site.tls)
        stack.callback(stream.close)
        # There is no new one if nginx had a connection to spare.
        new = [pid for port, pid in connections_of(site.server).items() if port not in before]
        if not new or streams.setdefault(new[0], stream) is not stream:
            stream.close()
        if len(streams) == 2:
            return streams.values()
    pytest.fail("One web process took every stream.")


def test_streams_in_both_processes_hear_of_a_move_and_of_the_workers_time_out(site):
    cleo, dev = signed_up(site, "cleo"), signed_up(site, "dev")
    theirs = dev.accept(cleo.challenge(secret="4271"), secret="5830")
    with ExitStack() as stack:
        streams = a_stream_in_each_process(stack, site, dev, theirs)
        assert {stream.first_word for stream in streams} == {theirs.stamp}

        cleo.guess(cleo.open(theirs.path), "1234")
        theirs = dev.refresh(theirs)
        assert theirs.headline == "Your turn"
        assert {stream.next_word() for stream in streams} == {theirs.stamp}

        with database_of(site) as database:
            database.execute(
                "UPDATE games_side SET runs_out_at = '2020-01-01 00:00:00'"
                f" WHERE game_id = '{theirs.game_id}' AND runs_out_at IS NOT NULL"
            )
        heard = {stream.next_word() for stream in streams}
        theirs = dev.refresh(theirs)
        assert theirs.is_over
        assert heard == {theirs.stamp}


@pytest.mark.postgres
def test_a_backup_is_made_through_the_pooler(site, tmp_path):
    signed_up(site, "edith")
    subprocess.run([*MANAGE, "backup", tmp_path / "site.zip"], env=site.server.env, check=True)
    with ZipFile(tmp_path / "site.zip") as backup:
        assert any(b"edith@example.org" in backup.read(name) for name in backup.namelist())


def test_a_game_is_played_over_https_and_no_private_link_is_logged(site):
    ann, ben = signed_up(site, "ann"), signed_up(site, "ben")
    assert [board.headline for board in play_a_game(ann, ben)] == ["You won!", "You lost"]

    def mailed_link():
        return re.search(rf"{site.url}(/accounts/confirm-email/\S+)", site.server.log.read_text())

    wait_for(mailed_link, "the mail that confirms an address")
    links = [mailed_link()[1], ann.challenge(secret="4271"), "/u/private", "/card/?code=private"]
    for link in links:
        ben.request("GET", link, headers={"Referer": site.url + link}, expect=(200, 400, 404))
    plain = site.visitor(f"http://127.0.0.1:{site.nginx.plain_port}")
    moved = plain.request("GET", "/u/private", expect=(301,))
    assert moved.headers["Location"] == "https://localhost/u/private"

    wait_for(lambda: "GET /u/... 301" in logs_of_nginx(site), "nginx to log the last request")
    assert "GET /card/ 200" in logs_of_nginx(site)
    tokens = [re.split("[/=]", link.strip("/"))[-1] for link in links]
    assert [token for token in tokens if token in logs_of_nginx(site)] == []


def test_pages_are_locked_down_and_static_files_are_hashed_and_compressed(site):
    visitor = site.visitor()
    page = visitor.get("/accounts/login/")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "; Secure" in page.headers["Set-Cookie"]

    stylesheet = re.search(r"/static/css/site\.\w{12}\.css", page.text)[0]
    served = visitor.request("GET", stylesheet, headers={"Accept-Encoding": "br"}, expect=(200,))
    assert served.headers["Content-Encoding"] == "br"
    assert "immutable" in served.headers["Cache-Control"]


def test_a_large_class_list_is_never_put_on_disk(site):
    teacher = signed_up(site, "teacher")
    page = teacher.submit("/schools/new/", {"name": "Oak Primary", "time_zone": "Europe/London"})
    names = "".join(f"Pupil {n},4B,{'x' * 4000}\n" for n in range(1000))
    upload = (
        '--edge\r\nContent-Disposition: form-data; name="file"; filename="list.csv"\r\n\r\n'
        f"Name,Class,Notes\n{names}\r\n--edge--\r\n"
    )
    headers = {
        "Content-Type": "multipart/form-data; boundary=edge",
        "Origin": site.url,
        "X-CSRFToken": teacher.cookies["csrftoken"],
    }
    # nginx unlinks a spooled file at once, but that still marks its folder as changed.
    spools = list(site.folder.glob("spool-*"))
    for spool in spools:
        os.utime(spool, (0, 0))

    preview = teacher.request("POST", page, upload.encode(), headers=headers, expect=(200,))

    assert "1000 new" in preview.text
    assert {spool.stat().st_mtime for spool in spools} == {0}
    too_big = teacher.request("POST", page, headers={"Content-Length": "9000000"}, expect=(413,))
    assert heading(too_big) == "That file is too big"


def test_every_error_has_a_friendly_page(site):
    olga = signed_up(site, "olga")
    change = "/accounts/password/change/"
    for attempt in range(5):
        olga.post(change, {"oldpassword": f"wrong {attempt}"}, expect=(200,))
    direct = site.visitor(site.server.url)
    wrong_host = {"Host": "wrong.example.org", "X-Forwarded-Proto": "https"}
    pages = [
        direct.request("GET", "/", headers=wrong_host, expect=(400,)),
        olga.request("GET", "/admin/login/", expect=(403,)),
        olga.request("GET", "/nowhere/", expect=(404,)),
        olga.post(change, {"oldpassword": "wrong"}, expect=(429,)),
    ]
    with database_of(site) as database:
        database.execute("ALTER TABLE accounts_setuptoken RENAME TO mislaid")
        pages.append(olga.request("GET", "/setup/private/", expect=(500,)))
        database.execute("ALTER TABLE mislaid RENAME TO accounts_setuptoken")

    assert list(map(heading, pages)) == [
        "We could not read that",
        "This gate is shut",
        "This page has wandered off",
        "Too many tries",
        "Something broke on our side",
    ]
    log = site.server.log.read_text()
    assert f"Refused a request for 'wrong.example.org', because SITE_URL is {site.url}\n" in log
    assert "Internal Server Error: /setup/[hidden]/\nTraceback" in log


def test_nginx_says_back_soon_while_the_site_is_away_and_logs_no_link(site, tmp_path):
    for name in ("fullchain.pem", "privkey.pem"):
        shutil.copy(site.folder / name, tmp_path)
    with Nginx(tmp_path, port=free_port(), upstream=free_port()) as nginx:
        visitor = site.visitor(f"https://localhost:{nginx.port}")
        page = visitor.request("GET", "/u/private", expect=(502,))
        wait_for((tmp_path / "bulls-and-cows.log").read_text, "nginx to log the request")
    assert heading(page) == "Bulls and Cows will be back soon"
    assert "private" not in "".join(path.read_text() for path in tmp_path.glob("*.log"))
