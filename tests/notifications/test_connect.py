"""From EMAIL_URL to a real server that demands TLS and a login."""

import shutil
import ssl
import subprocess

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured

from notifications.models import Fault
from ops import environment
from tests.notifications.helpers import NOON, notify, stored
from tests.smtp import HOST, deliver

pytestmark = pytest.mark.filterwarnings("ignore:.*(AUTH|login_data)")

LOGIN = "games%40example.org:p%2Fw+rd"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("needs OpenSSL")
    path = tmp_path_factory.mktemp("tls") / "mail.pem"
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
        f" -subj /CN=mail -addext subjectAltName=IP:{HOST} -keyout mail.key -out mail.pem"
    )
    subprocess.run(command.split(), cwd=path.parent, check=True, capture_output=True)
    return path


@pytest.fixture
def tls(certificate, monkeypatch):
    """The server's side of TLS, with a certificate that the site trusts."""
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))
    return context


@pytest.fixture
def send(ann, smtp, settings, monkeypatch):
    """Send one mail by this URL, and give each password that the server saw, with its safety."""

    def send(url, **server_options):
        logins = []

        def check(server, session, envelope, mechanism, given):
            encrypted = server.transport.get_extra_info("ssl_object") is not None
            logins.append((given.password, "encrypted" if encrypted else "clear"))
            return AuthResult(success=given == (b"games@example.org", b"p/w+rd"), handled=False)

        smtp.stop()
        smtp.start(
            authenticator=check, auth_required=True, auth_require_tls=False, **server_options
        )
        monkeypatch.setenv("EMAIL_URL", f"{url}:{smtp.port}")
        for name, value in environment.email().items():
            setattr(settings, name, value)
        notify(ann)
        deliver(NOON)
        return logins

    return send


def test_starttls_comes_before_the_login(send, tls, smtp):
    logins = send(f"smtp+tls://{LOGIN}@{HOST}", tls_context=tls, require_starttls=True)
    assert (logins, len(smtp.to("ann@example.org"))) == ([(b"p/w+rd", "encrypted")], 1)


def test_tls_from_the_first_byte(send, tls, smtp):
    logins = send(f"smtp+ssl://{LOGIN}@{HOST}", ssl_context=tls)
    assert (logins, len(smtp.to("ann@example.org"))) == ([(b"p/w+rd", "encrypted")], 1)


def test_a_wrong_password_is_our_fault(send, tls):
    send(f"smtp+tls://games:wrong@{HOST}", tls_context=tls)
    assert (stored().fault, stored().detail[:9]) == (Fault.REFUSED, "535 5.7.8")


def test_a_server_that_offers_no_starttls_gets_no_password(send):
    assert send(f"smtp+tls://{LOGIN}@{HOST}") == []
    assert (stored().fault, stored().held_since) == (Fault.REFUSED, NOON)


def test_a_server_whose_certificate_is_not_trusted_gets_no_password(send, tls, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert send(f"smtp+tls://{LOGIN}@{HOST}", tls_context=tls) == []
    assert "certificate verify failed" in stored().detail


def test_a_server_with_another_names_certificate_gets_no_password(send, tls):
    assert send(f"smtp+tls://{LOGIN}@localhost", tls_context=tls) == []
    assert "Hostname mismatch" in stored().detail


def test_a_server_on_loopback_may_take_a_password_in_clear(send, smtp):
    assert (send(f"smtp://{LOGIN}@{HOST}"), len(smtp.raw)) == ([(b"p/w+rd", "clear")], 1)


@pytest.mark.parametrize(
    "url",
    [
        "smtp://me:hunter2@mail.example.org:587",
        "SMTP://me:hunter2@192.0.2.1",
        "smtp://me:hunter2@localhost.example.org",
        "smtp://me:hunter2@127.0.0.1.example.org",
        "smtp+tls://me:hunter2%C3%A9@mail.example.org",
    ],
)
def test_a_password_that_cannot_be_sent_safely_stops_start_up(url, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match=r"^EMAIL_URL must (start|have)") as refusal:
        environment.email()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("place", ["me:pw@localhost", "me:pw@[::1]", "mail.example.org"])
def test_plain_smtp_is_for_loopback_or_no_login(place, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", f"smtp://{place}")
    assert environment.email()["EMAIL_PORT"] == 25
