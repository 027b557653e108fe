from playwright.sync_api import expect

from accounts.models import User
from tests.factories import PASSWORD, UserFactory
from tests.smtp import deliver, links_in


def test_from_sign_up_to_deleting_the_account(open_page, assert_accessible, smtp):
    page = open_page(None, "/settings/", width=360, timezone_id="Asia/Tokyo")
    assert_accessible(page)
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill("cleo")
    page.get_by_label("Email").fill("cleo@example.org")
    page.get_by_label("Password").fill("password")
    page.get_by_label("I am 13 or over").check()
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text("Lots of people use that password")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()

    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    expect(page.get_by_text("open the link we sent")).to_be_visible()
    assert_accessible(page)
    deliver()
    page.goto(links_in(smtp.messages[0])[0])
    page.get_by_role("button", name="Confirm").click()
    page.goto("/settings/")
    expect(page.get_by_text("open the link we sent")).to_have_count(0)

    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Delete my account for good").click()
    page.wait_for_url("/")
    assert User.objects.get().erased_at


def test_the_user_admin_works_under_the_content_security_policy(open_page, assert_accessible, ann):
    page = open_page(UserFactory(is_staff=True, is_superuser=True), "/admin/accounts/user/")
    page.get_by_role("link", name="ann", exact=True).click()
    assert_accessible(page)
    page.get_by_label("Staff status").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()
