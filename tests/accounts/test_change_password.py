from django.test import Client
from pytest_django.asserts import assertContains

from accounts import addresses
from tests.factories import PASSWORD
from tests.smtp import deliver

NEW = {"password1": "purple cow jumps", "password2": "purple cow jumps"}


def test_a_reset_link_works_once_and_lifts_a_lock(client, ann, sign_in, link_sent_to):
    for _ in range(10):
        sign_in("ann", "wrong")
    client.post("/accounts/password/reset/", {"email": "ANN@example.org"})
    link = link_sent_to("ann@example.org")
    client.post(client.get(link).url, NEW)
    assert client.get("/settings/").status_code == 200
    assertContains(client.get(link), "too old or has been used")
    assert sign_in("ann", "purple cow jumps").status_code == 302


def test_unknown_and_unconfirmed_addresses_get_the_usual_answer_and_no_mail(client, ann, smtp):
    addresses.change(user=ann, address="typo@example.org")
    for address in ["nobody@example.org", "typo@example.org"]:
        response = client.post("/accounts/password/reset/", {"email": address}, follow=True)
        assertContains(response, "a link is on its way")
    deliver()
    assert smtp.messages == []


def test_a_new_password_ends_other_sign_ins_and_a_pending_address_and_is_reported(
    as_ann, ann, smtp
):
    other_device = Client()
    other_device.force_login(ann)
    addresses.change(user=ann, address="thief@example.org")

    response = as_ann.post(
        "/accounts/password/change/", {"oldpassword": PASSWORD, **NEW}, follow=True
    )

    assertContains(response, "Your new password is saved")
    assert other_device.get("/settings/").status_code == 302
    assert addresses.awaiting_confirmation(ann) is None
    deliver()
    assert [mail["Subject"] for mail in smtp.to("ann@example.org")] == ["Your password was changed"]


def test_a_change_needs_the_old_password(as_ann):
    response = as_ann.post("/accounts/password/change/", {"oldpassword": "wrong", **NEW})
    assertContains(response, "That is not your password")
