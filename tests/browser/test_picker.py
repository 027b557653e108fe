from playwright.sync_api import expect

from games.rules import Options
from lobby.models import Challenge


def test_with_no_script_a_changed_rule_stays_in_view_and_counts(open_page, ann):
    page = open_page(ann, "/challenge/", width=360, javascript=False)
    rules, fold = page.locator(".custom-rule:visible"), page.locator("#custom summary")
    expect(rules).to_have_count(0)

    fold.click()
    page.get_by_label("Time per turn").select_option(label="7 days")
    page.get_by_label("Casual").check()
    fold.click()

    expect(rules).to_have_count(2)
    expect(page.get_by_text("3 days a turn.").first).to_be_hidden()
    expect(page.get_by_text("Casual is not used")).to_be_visible()
    page.get_by_role("radio", name="As on paper").check()
    expect(page.get_by_text("Casual is not used")).to_be_hidden()

    page.get_by_role("button", name="Pick for me").click()
    page.wait_for_url("**/challenge/*/")
    assert Challenge.objects.get().options == Options(by_hand=True, casual=True, turn_days=7)
