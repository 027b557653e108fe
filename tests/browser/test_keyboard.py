"""The core game with no pointer. The page drill makes the longer journeys."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.rules import Options
from lobby.challenges.services import make_challenge
from tests.disputes.helpers import by_hand
from tools.drills.keyboard import FocusFault, Keyboard


def count(player, bulls, cows):
    player.sees("Confirm this count")
    player.choose(player.page.locator(f"[name=bulls][value='{bulls}']"))
    player.choose(player.page.locator(f"[name=cows][value='{cows}']"))
    player.press("Confirm this count")


def test_a_game_is_played_by_keys_and_focus_is_never_lost(open_page, ann, ben):
    game = by_hand(ann, ben, secrets=("4271", "9053"), now=timezone.now())
    anns, bens = (
        Keyboard(open_page(player, game.get_absolute_url(), width=360)) for player in (ann, ben)
    )
    bens.reach(bens.page.get_by_label("Plan your next guess"))

    anns.skip_to_the_page()
    anns.type("Your guess", "1234")
    anns.press("Guess")  # Which disables the button.
    expect(anns.page.get_by_role("heading", level=1)).to_be_focused()
    count(bens, 0, 1)  # Which hid the field that he was in.
    bens.enter("Your guess", "4271")

    bens.sees("You won!")
    anns.sees("You lost")


def test_focus_stays_with_its_link_when_the_list_of_games_changes(open_page, ann, ben, olga):
    def challenge_ann(challenger):
        make_challenge(
            challenger=challenger, invitee=ann, options=Options(), secret="4271", now=timezone.now()
        )

    challenge_ann(ben)
    anns = Keyboard(open_page(ann, "/"))
    link = anns.page.get_by_role("link", name="ben challenges you")
    anns.reach(link)

    challenge_ann(olga)
    by_hand(ann, olga, secrets=("4271", "9053"), now=timezone.now())
    anns.sees("Your turn")
    expect(link).to_be_focused()


@pytest.mark.parametrize(
    ("button", "fault"),
    [
        ('<button style="outline: none">Go</button>', "does not show"),
        ('<button style="position: fixed; top: -9em">Go</button>', "off the screen"),
        ('<button tabindex="-1">Go</button>', "is lost"),
    ],
)
def test_the_keyboard_notices_a_control_that_it_cannot_use(page, button, fault):
    page.set_content(button)
    with pytest.raises(FocusFault, match=fault):
        Keyboard(page).reach(page.get_by_role("button"))
