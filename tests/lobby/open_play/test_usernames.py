"""A username is the one thing that a stranger can write."""

import pytest
from django.core.exceptions import ValidationError

from accounts import contact_details, usernames
from core.errors import Refused
from tests.factories import PASSWORD, UserFactory
from tests.strangers import seek


@pytest.mark.parametrize(
    "name", ["call07700900123", "415-555-0134", "ann.at.gmail", "Chat.gg_ann", "snap_ann13"]
)
def test_contact_details_are_spotted(name):
    assert contact_details.in_username(name)


@pytest.mark.parametrize("name", ["ann.lee", "tom.mead", "s20261234", "snapper", "ben_2013-05-17"])
def test_ordinary_names_pass(name):
    assert not contact_details.in_username(name)


def test_signing_up_refuses_one_unless_strangers_never_meet(client, db, settings):
    fields = {"username": "ann.com", "email": "a@example.org", "password1": PASSWORD}
    assert "leave out phone numbers" in client.post("/accounts/signup/", fields).text
    with pytest.raises(ValidationError):
        usernames.check_spelling("ann.com")
    settings.OPEN_PLAY = False
    usernames.check_spelling("ann.com")


def test_an_older_account_with_one_meets_no_stranger(db):
    with pytest.raises(Refused, match="administrator to change it"):
        seek(UserFactory(username="snap_ann13"))
