import pytest

from tests.factories import PASSWORD
from tests.smtp import deliver, links_in


@pytest.fixture
def sign_up(client, db):
    def sign_up(path="/accounts/signup/", **changes):
        fields = {
            "username": "Cleo",
            "email": "cleo@example.org",
            "password1": PASSWORD,
            "old_enough": "on",
        }
        return client.post(path, fields | changes)

    return sign_up


@pytest.fixture
def sign_in(client, db):
    def sign_in(login, password=PASSWORD, **fields):
        client.cookies.clear()
        return client.post("/accounts/login/", {"login": login, "password": password, **fields})

    return sign_in


@pytest.fixture
def link_sent_to(smtp):
    def link_sent_to(address):
        deliver()
        return links_in(smtp.to(address)[-1])[0]

    return link_sent_to


@pytest.fixture
def as_ann(client, ann):
    client.force_login(ann)
    return client
