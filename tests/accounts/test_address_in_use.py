"""Only an address's mailbox may learn that it has an account, and only its owner may use it."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.hashers import MD5PasswordHasher
from django.test import Client

from accounts import addresses
from accounts.models import User
from tests.factories import PASSWORD, UserFactory
from tests.smtp import deliver, text_of

pytestmark = pytest.mark.django_db

WANTED = "wanted@example.org"
OWN_PASSWORD = "purple cow jumps"
CHANGING = re.compile(
    r'value="\w{64}"|\d{4}-\d\d-\d\dT[\d:.+]+|data-(?:sign-in|ticket)="[^"]*"|(?<=quiet-)\d+'
)


def join(name, address=WANTED):
    browser = Client()
    fields = {"username": name, "email": address, "password1": OWN_PASSWORD, "old_enough": "on"}
    return browser, browser.post("/accounts/signup/", fields, follow=True)


def ask_for_reset(address=WANTED):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True)


def holders(address=WANTED):
    return sorted(User.objects.filter(email=address).values_list("username", flat=True))


def all_that_is_seen(name, address, *, by_changing):
    """Every answer that someone can get about an address, less what differs anyway."""
    browser, welcome = join(name, f"{name}@example.org" if by_changing else address)
    change = {"email": address, "password": OWN_PASSWORD}
    like_it = {"oldpassword": OWN_PASSWORD, "password1": address, "password2": address}
    sign_in = {"login": address, "password": OWN_PASSWORD}
    answers = [
        welcome,
        *([browser.post("/accounts/email/", change, follow=True)] if by_changing else []),
        browser.post("/accounts/email/resend/", follow=True),
        ask_for_reset(address),
        Client().post("/accounts/login/", sign_in, follow=True),
        browser.post("/accounts/password/change/", like_it),
        browser.get("/settings/"),
        browser.get("/settings/download/"),
    ]
    challenge = browser.post("/challenge/", {"opponent": address, "secret": "1234"})
    texts = [answer.text.replace(address, "").replace(name, "") for answer in answers]
    return [challenge.status_code, *(CHANGING.sub("", text) for text in texts)]


@pytest.mark.parametrize("by_changing", [False, True])
@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_taken_address_and_a_free_one_look_the_same(by_changing, is_confirmed):
    UserFactory(email=WANTED, email_verified=is_confirmed)
    taken = all_that_is_seen("zelda", WANTED, by_changing=by_changing)
    assert taken == all_that_is_seen("yusuf", "vacant@example.org", by_changing=by_changing)


def test_the_spelling_on_file_is_not_given_away():
    UserFactory(username="owner", email="anna@müller.example")
    browser, _ = join("cleo", "anna@xn--mller-kva.example")
    assert "müller" not in browser.get("/accounts/email/").text
    assert User.objects.get(username="cleo").email == ""


def test_signing_in_by_address_is_the_same_work_whoever_has_it(monkeypatch):
    UserFactory(email=WANTED)
    join("cleo")
    encode, hashed = MD5PasswordHasher.encode, []
    monkeypatch.setattr(
        MD5PasswordHasher, "encode", lambda *args: hashed.append(1) or encode(*args)
    )
    for address in (WANTED, "vacant@example.org"):
        Client().post("/accounts/login/", {"login": address, "password": "wrong"})
    assert len(hashed) == 3 + 3


def test_the_owner_is_told_and_gets_no_link_that_would_move_the_address(smtp):
    UserFactory(username="owner", email=WANTED)
    join("cleo")
    deliver()
    [mail] = smtp.to(WANTED)
    assert mail["Subject"] == "You already have an account"
    assert "confirm-email" not in text_of(mail)
    assert holders() == ["owner"]


def test_confirming_takes_the_address_from_every_other_account(link_sent_to, smtp):
    squatter, _ = join("squatter")
    squatters_link = link_sent_to(WANTED)
    ask_for_reset()
    squatters_reset = link_sent_to(WANTED)
    owner, _ = join("owner")
    owner.post(link_sent_to(WANTED))

    squatter.post(squatters_link)
    assert holders() == ["owner"]
    assert "too old or has been used" in Client().get(squatters_reset).text
    sent_before = len(smtp.messages)
    ask_for_reset()
    deliver()
    [reset] = smtp.messages[sent_before:]
    assert "new password for owner" in text_of(reset)


def test_confirming_a_change_takes_the_address_too(as_ann, link_sent_to):
    as_ann.post("/accounts/email/", {"email": WANTED, "password": PASSWORD})
    link = link_sent_to(WANTED)
    join("squatter")
    as_ann.post(link)
    assert holders() == ["ann"]


def test_the_owner_comes_first_when_both_have_one_password():
    UserFactory(username="owner", email=WANTED, password=OWN_PASSWORD)
    join("again")
    fields = {"login": WANTED, "password": OWN_PASSWORD}
    assert Client().post("/accounts/login/", fields).wsgi_request.user.username == "owner"


def test_a_claim_can_be_confirmed_once_the_owner_has_gone(as_ann, ann, link_sent_to, time_machine):
    time_machine.move_to("2030-01-01 12:00Z")
    as_ann.force_login(ann)
    cleo, _ = join("cleo", ann.email)
    as_ann.post("/settings/delete/", {"password": PASSWORD})
    time_machine.shift(61)
    cleo.post("/accounts/email/resend/")
    cleo.post(link_sent_to("ann@example.org"))
    assert addresses.owner_of("ann@example.org").username == "cleo"


def test_many_accounts_cannot_flood_one_mailbox(smtp):
    for number in range(21):
        assert join(f"name-{number}x")[1].status_code == 200
    ask_for_reset()
    deliver()
    assert len(smtp.to(WANTED)) == 20 + 2


def test_an_administrator_made_on_the_command_line_can_use_their_address(sign_in):
    User.objects.create_superuser("root", WANTED, PASSWORD)
    assert sign_in(WANTED).status_code == 302


def test_upgrading_leaves_a_confirmed_address_with_its_owner_alone():
    UserFactory(username="owner", email=WANTED)
    squatter = UserFactory(username="squatter", email=WANTED, email_verified=False)
    UserFactory(username="cleo", email_verified=False)
    migration = import_module("accounts.migrations.0007_one_owner_an_address")
    migration.leave_addresses_with_their_owners(apps, None)
    squatter.refresh_from_db()
    assert (holders(), holders("cleo@example.org")) == (["owner"], ["cleo"])
    assert (squatter.email, squatter.given_address) == ("", WANTED)
