"""Wrong passwords slow the guesser down, and leave the owner alone."""

import pytest
from django.test import Client

from accounts import password_attempts
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db

SCHOOL, ELSEWHERE = "192.0.2.1", "198.51.100.1"


def attempt(login, password=PASSWORD, *, at=SCHOOL, browser=None):
    browser, fields = browser or Client(), {"login": login, "password": password}
    answer = browser.post("/accounts/login/", fields, REMOTE_ADDR=at)
    if answer.status_code == 302:
        browser.post("/accounts/logout/")
        return "in"
    [complaint] = answer.context["form"].non_field_errors()
    return "locked" if complaint.startswith("Too many wrong tries") else "wrong"


def guess(login, times, **where):
    return [attempt(login, "wrong", **where) for _ in range(times)]


def test_ten_wrong_tries_stop_that_name_from_that_network_for_five_minutes(ann, ben, time_machine):
    time_machine.move_to("2030-01-01 12:00Z")
    assert guess("ann", 5, at=ELSEWHERE) + guess("ANN", 5, at=ELSEWHERE) == ["wrong"] * 10
    assert attempt("ann", at=ELSEWHERE) == "locked"
    assert (attempt("ben", at=ELSEWHERE), attempt("ann", at=SCHOOL)) == ("in", "in")
    time_machine.shift(301)
    assert attempt("ann", at=ELSEWHERE) == "in"


def test_guessing_from_many_networks_leaves_each_three_tries_and_lets_the_owner_in(ann):
    for network in range(3):
        assert guess("ann", 10, at=f"203.0.113.{network}") == ["wrong"] * 10
    assert guess("ann", 4, at=ELSEWHERE) == ["wrong"] * 3 + ["locked"]
    assert [attempt("ann", "a slip"), *(attempt("ann") for _ in range(4))] == ["wrong"] + ["in"] * 4


def test_a_pupil_on_the_schools_network_cannot_lock_the_teachers_own_browser(ann, ben):
    laptop, bens = Client(), Client()
    assert (attempt("ann", browser=laptop), attempt("ben", browser=bens)) == ("in", "in")
    guess("ann", 10)
    assert (attempt("ann", browser=bens), attempt("ann", browser=laptop)) == ("locked", "in")
    assert guess("ann", 11, browser=laptop) == ["wrong"] * 10 + ["locked"]


def test_a_browser_that_knew_only_the_old_password_gets_no_more_tries(ann):
    thief = Client()
    attempt("ann", browser=thief)
    ann.set_password("purple cow jumps")
    ann.save()
    assert guess("ann", 11, browser=thief)[-1] == "locked"


def test_a_class_behind_one_address_signs_in_despite_typing_mistakes():
    for user in UserFactory.create_batch(30):
        assert (attempt(user.username, "a slip"), attempt(user.username)) == ("wrong", "in")


def test_one_network_cannot_try_every_name(monkeypatch):
    monkeypatch.setattr(
        password_attempts,
        "FROM_A_NETWORK",
        password_attempts.Limit("few", 3, password_attempts.MINUTE),
    )
    assert [attempt(f"name-{n}") for n in range(4)] == ["wrong"] * 3 + ["locked"]


def test_a_lock_tells_neither_whether_a_name_exists_nor_which_address_goes_with_it(ann):
    assert guess("ann", 11) == guess("nobody", 11)
    assert guess("ann@example.org", 11) == guess("nobody@example.org", 11) == guess("other", 11)


def test_claiming_an_address_buys_no_tries_at_its_owners_password(ann):
    UserFactory(email=ann.email, email_verified=False, password="my own password")
    answers = [attempt(ann.email, "my own password") for _ in range(11)]
    assert answers == ["in"] * 10 + ["locked"]


def test_guessing_from_outside_does_not_stop_the_owner_changing_their_address(as_ann):
    guess("ann", 10, at="127.0.0.1")
    fields = {"email": "new@example.org", "password": PASSWORD}
    assert as_ann.post("/accounts/email/", fields).status_code == 302


def test_guessing_at_an_open_sign_in_is_limited(as_ann):
    for _ in range(10):
        assert (
            "That is not your password" in as_ann.post("/settings/delete/", {"password": "x"}).text
        )
    assert "Too many wrong tries" in as_ann.post("/settings/delete/", {"password": PASSWORD}).text


@pytest.mark.parametrize(
    "login",
    ["@", "a@b@c", "ann@", "@example.org", '"@x', "a@[", '""@x.org', "a@[::1]", "a@" + "é" * 99],
)
def test_any_typing_is_only_a_wrong_name(login):
    assert attempt(login) == "wrong"
