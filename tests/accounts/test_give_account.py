import re

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import User
from notifications.models import OutgoingMail
from tests.factories import PASSWORD, UserFactory
from tests.smtp import deliver

ADD = "/admin/accounts/user/add/"
NEW = {"username": "ms-alder", "email": "Alder@example.org"}


@pytest.fixture
def root(client, settings, db):
    settings.ACCOUNT_SIGNUP_ENABLED = False
    user = UserFactory(username="root", is_staff=True, is_superuser=True, time_zone="Asia/Tokyo")
    client.force_login(user)
    return user


def test_the_mailed_link_chooses_the_password_once_and_verifies_the_address(
    client, root, mailoutbox
):
    assert "on its way to alder@example.org" in client.post(ADD, NEW, follow=True).text
    user = User.objects.get(username="ms-alder")
    assert (user.has_usable_password(), user.email_verified) == (False, False)

    deliver()
    [mail] = mailoutbox
    assert mail.to == ["alder@example.org"]
    link = re.search(r"/accounts/password/reset/key/\S+", mail.body)[0]
    teacher = Client()
    teacher.post(teacher.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})

    user.refresh_from_db()
    assert teacher.session["_auth_user_id"] == str(user.pk)
    assert user.check_password(PASSWORD)
    assert (user.email_verified, user.time_zone) == (True, "Asia/Tokyo")
    assert "too old or has been used" in Client().get(link, follow=True).text


def test_a_new_link_can_be_asked_for(client, root):
    client.post(ADD, NEW)
    Client().post("/accounts/password/reset/", {"email": "alder@example.org"})
    assert OutgoingMail.objects.filter(kind="reset_password").count() == 1


def test_the_form_gives_no_rights_and_takes_no_password(client, root):
    client.post(ADD, NEW | {"is_superuser": "on", "is_staff": "on", "password": PASSWORD})
    user = User.objects.get(username="ms-alder")
    assert (user.is_superuser, user.is_staff, user.has_usable_password()) == (False, False, False)


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        ({"username": "ROOT"}, "Someone already has that username"),
        ({"username": "Ms Alder"}, "Use only the letters A to Z"),
        ({"username": "admin"}, "kept for the site"),
        ({"email": "root@example.org"}, "already has an account"),
        ({"email": "alder"}, "does not look like an email address"),
    ],
)
def test_a_wrong_name_or_address_makes_nothing(client, root, wrong, complaint):
    assert complaint in client.post(ADD, NEW | wrong).text
    assert (User.objects.count(), OutgoingMail.objects.count()) == (1, 0)


def test_only_a_superuser_may_give_one(client, db):
    clerk = UserFactory(is_staff=True)
    clerk.user_permissions.set(Permission.objects.all())
    client.force_login(clerk)
    assert client.post(ADD, NEW).status_code == 403
