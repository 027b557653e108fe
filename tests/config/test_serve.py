import http.client
import re
import signal
import socket
import subprocess
import sys
import time

import pytest
from django.core.management import CommandError, call_command

from config import startup


def get(port, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response, response.read()
    finally:
        connection.close()


def wait_until_healthy(port, server):
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        try:
            if get(port, "/healthz")[0].status == 200:
                return
        except ConnectionError:
            pass
        time.sleep(0.2)
    pytest.fail("The server and its worker did not start.")


def test_serve_runs_the_site_from_nothing_and_stops_everything_on_sigterm(
    fresh_env, settings, tmp_path
):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, settings.BASE_DIR / "manage.py", "serve", f"--port={port}"]
    server = subprocess.Popen(
        command, env=fresh_env, cwd=tmp_path, stdout=subprocess.PIPE, text=True
    )
    try:
        wait_until_healthy(port, server)
        page = get(port, "/accounts/signup/")[1].decode()
        stylesheet = re.search(r"/static/css/site\.\w{12}\.css", page)[0]
        response, _ = get(port, stylesheet, **{"Accept-Encoding": "br"})
        assert response.headers["Content-Encoding"] == "br"
        assert "immutable" in response.headers["Cache-Control"]

        setup = next(line for line in server.stdout if "/setup/" in line).strip()
        assert get(port, setup.removeprefix(f"http://127.0.0.1:{port}"))[0].status == 200
    finally:
        server.send_signal(signal.SIGTERM)
        # The pipe closes only when every child that shares it has gone.
        server.communicate(timeout=30)
    assert server.returncode == 0


def test_a_port_in_use_is_refused_in_one_line():
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        port = other.getsockname()[1]
        with pytest.raises(CommandError) as refusal:
            call_command("serve", port=port)
    assert str(refusal.value) == (
        f"Cannot listen on 127.0.0.1 port {port}: Address already in use."
        " Choose another --port or --host."
    )


def test_serving_the_network_gives_an_address_that_other_devices_can_use(monkeypatch):
    monkeypatch.setattr(startup, "own_addresses", lambda: ["127.0.1.1", "192.168.1.20"])
    assert startup.served_url("0.0.0.0", 8000) == "http://192.168.1.20:8000"
    assert startup.served_url("::1", 8000) == "http://[::1]:8000"
