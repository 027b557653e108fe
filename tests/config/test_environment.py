import os
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment


@pytest.fixture
def load(fresh_env, settings):
    def load(**variables):
        with mock.patch.dict(os.environ, fresh_env | variables, clear=True):
            return runpy.run_path(str(settings.BASE_DIR / "config" / "settings.py"))

    return load


@pytest.fixture
def manage(fresh_env, settings):
    def manage(*arguments, **variables):
        command = [sys.executable, settings.BASE_DIR / "manage.py", *arguments]
        return subprocess.run(command, env=fresh_env | variables, capture_output=True, text=True)

    return manage


def test_no_configuration_gives_sqlite_console_mail_and_a_lasting_private_key(load, tmp_path):
    loaded = load()
    assert loaded["DATABASES"]["default"]["NAME"] == str(tmp_path / "data" / "db.sqlite3")
    assert loaded["EMAIL_BACKEND"] == "notifications.console.EmailBackend"
    assert (loaded["DEBUG"], loaded["SESSION_COOKIE_SECURE"]) == (False, False)
    assert load()["SECRET_KEY"] == loaded["SECRET_KEY"]
    assert (tmp_path / "data" / "secret-key").stat().st_mode & 0o777 == 0o600


def test_starting_together_agrees_on_one_key(tmp_path, monkeypatch):
    monkeypatch.delenv("SECRET_KEY", raising=False)
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(environment.secret_key, [tmp_path] * 8))) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]


def test_the_site_url_gives_the_host_and_the_sender(load):
    loaded = load(SITE_URL="https://Play.Example.org:8443/")
    assert loaded["SITE_URL"] == "https://play.example.org:8443"
    assert loaded["ALLOWED_HOSTS"][0] == "play.example.org"
    assert loaded["DEFAULT_FROM_EMAIL"] == "Bulls and Cows <noreply@play.example.org>"


def test_the_mail_url_gives_login_tls_and_the_usual_port(load):
    loaded = load(EMAIL_URL="smtp+tls://me%40example.org:p%2Fw@mail.example.org")
    names = ["HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS"]
    assert [loaded[f"EMAIL_{name}"] for name in names] == [
        "mail.example.org",
        587,
        "me@example.org",
        "p/w",
        True,
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SITE_URL", "play.example.org"),
        ("SITE_URL", "https://example.org/games"),
        ("SITE_URL", "https://example.org:port"),
        ("SITE_URL", "https://play,example.org"),
        ("DATABASE_URL", "mysql://me:hunter2@db/games"),
        ("DATABASE_URL", "postgres://me:hunter2@db"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("EMAIL_URL", "smpt://me:hunter2@mail"),
        ("DEFAULT_FROM_EMAIL", "nobody"),
        ("SECRET_KEY", "hunter2"),
        ("TURN_MAIL_DELAY", "2m"),
        ("WEB_PROCESSES", "0"),
        ("SIGNUP_OPEN", "perhaps"),
        ("DATA_DIR", __file__),
    ],
)
def test_a_wrong_setting_is_named_without_its_password(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must") as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_a_wrong_setting_stops_start_up_with_one_line(manage):
    result = manage("serve", TURN_MAIL_DELAY="soon")
    assert result.returncode == 1
    assert result.stderr == "TURN_MAIL_DELAY must be a whole number from 0 to 86400, not 'soon'.\n"


def test_an_https_site_passes_the_deployment_checks(manage):
    result = manage("check", "--deploy", "--fail-level=WARNING", SITE_URL="https://example.org")
    assert result.returncode == 0, result.stderr
