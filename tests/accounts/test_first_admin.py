from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.test import Client

from accounts import first_admin
from accounts.models import User
from tests.factories import PASSWORD, UserFactory


def claim(token, name="admin"):
    fields = {"username": name, "email": f"{name}@example.org", "password1": PASSWORD}
    return Client().post(f"/setup/{token}/", fields)


def test_the_link_makes_one_administrator(client, db):
    token = first_admin.issue_token()
    assert client.get(f"/setup/{token}/").status_code == 200
    assert claim(token).url == "/admin/"
    assert claim(token, "second").status_code == 404
    assert list(User.objects.values_list("username", "is_staff", "is_superuser")) == [
        ("admin", True, True)
    ]
    assert first_admin.issue_token() is None


def test_a_refused_form_does_not_use_the_link_up(db):
    token = first_admin.issue_token()
    assert claim(token, "a").status_code == 200
    assert claim(token).status_code == 302


def test_a_link_dies_with_a_restart_or_another_administrator(db):
    old, new = first_admin.issue_token(), first_admin.issue_token()
    assert claim(old).status_code == 404
    UserFactory(is_superuser=True)
    assert claim(new).status_code == 404


def test_two_people_using_the_link_at_once_make_one_administrator(transactional_db, monkeypatch):
    token, both_checked, is_usable = (
        first_admin.issue_token(),
        Barrier(2, timeout=10),
        first_admin.is_usable,
    )

    def check_together(token):
        usable = is_usable(token)
        both_checked.wait()
        return usable

    def attempt(name):
        try:
            return claim(token, name).status_code
        finally:
            connection.close()

    monkeypatch.setattr(first_admin, "is_usable", check_together)
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(attempt, ["first", "second"])) == [302, 404]
    assert User.objects.count() == 1
