import pytest

from tests.factories import UserFactory


@pytest.mark.django_db
@pytest.mark.parametrize(
    "url",
    [
        "/players/a%00b/",
        "/?page=%00",
        "/admin/games/game/%00/change/",
        "/admin/notifications/outgoingmail/?kind=%00",
    ],
)
def test_an_address_with_a_nul_in_it_is_not_found(client, url):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))

    response = client.get(url)

    assert response.status_code == 404
    assert "Check the address." in response.text


@pytest.mark.parametrize("page", ["login", "signup", "logout"])
def test_a_next_address_that_cannot_be_read_leads_home(client, ann, page):
    client.force_login(ann)

    assert client.post(f"/accounts/{page}/?next=//[").url == "/"
