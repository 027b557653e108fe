"""Four players make two teams and finish a three-game match."""

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from leagues.models import Match
from tests.factories import UserFactory
from tests.matches_played import play_game


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name).click()


def suggest(page, code):
    page.locator("#suggestion").fill(code)
    press(page, "Suggest")


def found_team(captain, name):
    captain.goto("/teams/")
    captain.get_by_label("Team name").fill(name)
    press(captain, "Start the team")


def lock(page, secret):
    page.locator("#secret").fill(secret)
    press(page, "Lock my secret")
    expect(page.locator("#secret")).to_be_hidden()


def guess(page, code):
    page.locator("[name=guess]").fill(code)
    press(page, "Guess")
    expect(page.locator("#my-sheet")).to_contain_text(code)


def test_four_players_finish_a_three_game_team_match(open_page, assert_accessible, ann, ben):
    amy = open_page(UserFactory(username="amy"), width=360)
    bea = open_page(UserFactory(username="bea"), javascript=False)
    ann, ben = open_page(ann), open_page(ben)

    found_team(ann, "Owls")
    amy.goto(ann.locator("#link").input_value())
    press(amy, "Join the team")
    found_team(ben, "Foxes")
    ben.get_by_label("Invite by username").fill("bea")
    press(ben, "Invite")
    bea.goto("/teams/")
    press(bea, "Join Foxes")

    ann.reload()
    assert_accessible(ann)
    follow(ann, "Challenge a team")
    ann.get_by_label("The other team's name").fill("Foxes")
    ann.get_by_text("Custom", exact=True).click()
    ann.get_by_label("Games (rounds)").select_option("3")
    ann.get_by_label("Our team").check()
    press(ann, "Challenge")
    ben.goto("/")
    follow(ben, "Owls challenges you")
    press(ben, "Accept")
    ann.wait_for_url(ben.url)  # Her page follows by itself.
    for page in (amy, bea):
        page.goto(ben.url)

    # Game 1. Amy's suggestion and message reach Ann by themselves, and Ann needs one tap.
    suggest(amy, "4271")
    expect(amy.locator("#suggestion")).to_have_value("")
    amy.get_by_text("Say something").click()
    amy.get_by_label("Message to your team").fill("Nobody tries this one")
    press(amy, "Post")
    expect(ann.get_by_role("log")).to_contain_text("amy Nobody tries this one")
    # Whatever has scrolled half under the site's header would count as too small to tap.
    amy.evaluate("scrollTo(0, 0)")
    assert_accessible(amy)
    press(ann, "Lock 4271")
    lock(ben, "9053")

    # Bea's page has no script, so it has not noticed that it is now the Owls' turn.
    bea.get_by_text("Say something").click()
    bea.get_by_label("Message to your team").fill("Too late")
    press(bea, "Post")
    expect(bea.get_by_role("alert")).to_contain_text("locked during the other team's turn")
    expect(bea.get_by_label("Message to your team")).to_be_disabled()
    expect(bea.get_by_label("Message to your team")).to_have_value("Too late")

    expect(amy.get_by_label("Suggest a guess")).to_be_visible()
    amy.get_by_text("Keep a note for the team").click()
    amy.get_by_label("New note").fill("They like 9")
    press(amy, "Add note")
    expect(amy.get_by_label("New note")).to_have_value("")
    ann.get_by_label("Your guess").fill("1357")
    press(ann, "Suggest")
    expect(ann.get_by_label("Your guess")).to_have_value("")
    expect(amy.locator("#ideas")).to_contain_text("1357")
    suggest(amy, "9053")
    press(ann, "Vote for 9053")
    expect(ann.locator("#ideas")).to_contain_text("2 votes: amy, ann")
    expect(ann.locator("#team-notes")).to_contain_text("They like 9")
    ann.evaluate("scrollTo(0, 0)")
    assert_accessible(ann)
    press(ann, "Send 9053")
    expect(ann.locator("#huddle-locked")).to_be_visible()
    guess(ben, "1234")
    expect(ben.get_by_role("main")).not_to_contain_text("Nobody tries this one")

    ben.close()
    match = Match.objects.get()
    for number, winner in ((2, "ben"), (3, "ann")):
        follow(ann, f"Go to game {number}")
        expect(ann.locator("#secret")).to_be_visible()
        play_game(match, User.objects.get(username=winner), timezone.now())

    expect(ann.locator("#match-line")).to_contain_text("You won the match 2 to 1.")
    for page, verdict in ((amy, "You won the match 2 to 1."), (bea, "You lost the match 1 to 2.")):
        follow(page, "See the match")
        expect(page.get_by_role("main")).to_contain_text(verdict)
    assert_accessible(amy)
