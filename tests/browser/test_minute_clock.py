"""Two friends, with one minute a turn."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.services import deadlines


def test_two_friends_play_against_a_clock_of_minutes(open_page, assert_accessible, ann, ben):
    anns = open_page(ann, width=360)
    anns.clock.install(time="2001-01-01")  # Her device has the wrong time.
    anns.goto("/challenge/")
    anns.get_by_label("username or email").fill("ben")
    anns.locator("#custom summary").click()
    anns.get_by_label("Time per turn").select_option(label="1 minute")
    anns.locator("[name=first_move][value=me]").check()
    anns.locator("[name=secret]").fill("4271")
    anns.locator("[name=secret]").press("Enter")
    anns.wait_for_url(re.compile("/challenge/.+|/invit"))

    bens = open_page(ben, anns.url, javascript=False)
    expect(bens.locator("main")).to_contain_text("You have 1 minute for each turn.")
    bens.locator("[name=secret]").fill("9053")
    bens.locator("[name=secret]").press("Enter")
    bens.wait_for_url(re.compile("/game/"))

    anns.wait_for_url(bens.url)
    expect(anns.locator("#headline")).to_have_text("Waiting for ben")
    bens.get_by_role("button", name="I'm ready").click()
    expect(bens.get_by_role("timer")).to_have_text(["1:00", re.compile(r"^(1:00|0:\d\d)$")])
    mine, theirs = anns.get_by_role("timer").all()
    expect(mine).to_have_text(re.compile(r"0:[45]\d"))
    expect(theirs).to_have_text("1:00")
    assert_accessible(anns)

    anns.locator("[name=guess]").fill("1234")
    anns.locator("[name=guess]").press("Enter")
    expect(theirs).to_have_text(re.compile(r"0:[45]\d"))
    bens.reload()
    bens.locator("[name=guess]").fill("5678")
    bens.locator("[name=guess]").press("Enter")
    expect(anns.locator("#headline")).to_have_text("Your turn")
    anns.clock.fast_forward(46_000)
    expect(anns.get_by_role("alert")).to_have_text("Your time is nearly up.")

    deadlines.sweep_minutes(timezone.now() + timedelta(seconds=62))
    expect(anns.locator("#status")).to_contain_text("You ran out of time.")
    expect(anns.get_by_role("timer")).to_have_count(0)
