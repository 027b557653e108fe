"""What four people come to do, done with Tab, Shift+Tab, Enter, Space, the arrows and typing."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tools.drills.keyboard import Keyboard

# Opens an address in a new browser, signed in as the demo's user of that name, or as nobody.
Arrive = Callable[[str, str], Keyboard]
CLASS_LIST = ["Ada Quill", "Bo Reed", "Cy Stone", "Di Thorn"]


def new_players(arrive: Arrive, tag: str) -> None:
    """Sign up, challenge, count by hand, finish, review, report a problem and play again."""
    cleo = arrive("", "/")
    cleo.skip_to_the_page()
    cleo.follow("Sign up")
    _sign_up(cleo, f"cleo{tag}")
    cleo.follow("Challenge a friend")
    cleo.unfold("Custom")
    cleo.choose(cleo.page.get_by_label("Me", exact=True))
    cleo.choose(cleo.page.locator("[name=by_hand]").last)
    cleo.type("Your secret", "4271")
    cleo.submit("Challenge")

    dev = arrive("", cleo.page.url)
    dev.follow("Sign up to play")
    _sign_up(dev, f"dev{tag}")
    dev.type("Your secret", "9053")
    dev.submit("Accept")

    cleo.page.wait_for_url("**/game/**")
    cleo.enter("Your guess", "1234")
    _count(dev, bulls=0, cows=1)
    dev.type("Your guess", "5678")
    dev.press("Guess")
    _count(cleo, bulls=1, cows=0)
    cleo.rule_out(7)
    cleo.enter("Your guess", "9053")
    dev.enter("Your guess", "1356")
    cleo.sees("You won!")
    dev.sees("You lost")

    cleo.follow("Rematch")
    cleo.submit("Pick for me")
    dev.follow("Review the game")
    dev.follow("Go back")
    dev.follow("Report a problem")
    dev.choose(dev.page.get_by_role("radio").last)
    dev.type("Tell the referee more", "That was too quick.")
    dev.submit("Send my report")
    dev.follow("Back to the game")
    dev.follow("wants a rematch")
    dev.submit("Pick for me")
    cleo.page.wait_for_url("**/game/**")


def visitor(arrive: Arrive, tag: str) -> None:
    """Try the game on the welcome page, and take every hint."""
    guest = arrive("", "/")
    guest.skip_to_the_page()
    guest.enter("Guess 1", "1123")
    guest.sees("twice")
    guest.page.keyboard.press("ControlOrMeta+A")
    guest.enter("Guess 1", "1234")
    hint = guest.page.locator("#hint-link")
    while hint.count():
        offer = hint.inner_text()
        guest.reach(hint)
        guest.page.keyboard.press("Enter")
        expect(hint.filter(has_text=offer)).to_have_count(0)
        guest.check_focus()
    guest.press("Give up and see the secret")
    guest.submit("Play again")


def teacher_and_pupils(arrive: Arrive, tag: str) -> None:
    """From no school to a lesson, where two teams huddle and play, and then to a league."""
    teacher = arrive("", "/accounts/signup/")
    _sign_up(teacher, f"fern{tag}")
    teacher.unfold(f"fern{tag}")
    teacher.follow("Set up a class")
    teacher.type("School name", f"Fern School {tag}")
    teacher.submit("Create the school")
    teacher.type("Class", "4B")
    teacher.press("Preview")
    teacher.sees("Nothing was changed")
    teacher.type("Paste", "\n".join(CLASS_LIST))
    teacher.press("Preview")
    expect(teacher.page.get_by_role("heading", name="Check the list")).to_be_focused()
    teacher.reach(teacher.page.get_by_label("Name, Row 1"))
    teacher.submit("Save the class list")
    codes = teacher.page.locator(".card-code").all_inner_texts()
    teacher.reach(teacher.page.get_by_role("button", name="Print the cards"))
    teacher.follow("Next: start a lesson")
    teacher.choose(teacher.page.locator("[name=side_size][value='2']"))
    teacher.submit("Choose who plays whom first")
    for place, name in enumerate(CLASS_LIST):
        # Where the pupil is in place already, the second press only clears the tick.
        for tick in (
            teacher.page.locator("[name=swap]").nth(place),
            teacher.page.get_by_label(name),
        ):
            teacher.reach(tick)
            teacher.page.keyboard.press("Space")
    teacher.submit("Start the games")
    teacher.reach(teacher.page.get_by_role("link", name="End the lesson"))

    _lesson_game(*(_sign_in_by_card(arrive, code) for code in codes[:3]))
    teacher.sees("Won")
    expect(teacher.page.get_by_role("link", name="End the lesson")).to_be_focused()
    teacher.follow("End the lesson")
    teacher.submit("End the lesson")
    _league(teacher)


def adjudicator(arrive: Arrive, tag: str) -> None:
    """Rule on the problem that `new_players` reported."""
    judith = arrive("judith", "/")
    judith.skip_to_the_page()
    judith.follow("Cases to rule on")
    judith.follow(f"cleo{tag}")
    judith.submit("Open the evidence")
    judith.reach(judith.page.locator(".exhibit .table-scroll").last)
    if not judith.page.locator(".choices [open]").count():
        judith.unfold("Dismiss")
    judith.type("Reason", "Both sheets are sound. ")
    judith.submit("Confirm this ruling")
    judith.sees("Your ruling is made")


def _sign_up(person: Keyboard, name: str) -> None:
    person.type("Username", name)
    person.type("Email", f"{name}@example.org")
    person.type("Password", "three odd words")
    person.tick("I am 13 or over")
    person.submit("Sign up")


def _count(player: Keyboard, **counts: int) -> None:
    player.sees("Confirm this count")
    for name, number in counts.items():
        player.choose(player.page.locator(f"[name={name}][value='{number}']"))
    player.press("Confirm this count")


def _sign_in_by_card(arrive: Arrive, code: str) -> Keyboard:
    pupil = arrive("", "/")
    pupil.follow("I have a login card")
    pupil.type("Type the code on your card", code)
    pupil.submit("Next")
    pupil.submit("Yes, that's me")
    pupil.follow(pupil.page.locator("#games a").first.inner_text())
    return pupil


def _lesson_game(speaker: Keyboard, teammate: Keyboard, rival: Keyboard) -> None:
    teammate.enter("Suggest a secret", "4271")
    speaker.press("Vote for 4271")
    speaker.press("Lock 4271")
    rival.enter("Your secret", "9053")
    expect(rival.page.locator("#guess")).to_be_visible()
    is_rival_first = rival.page.locator("[name=guess]").count()
    if is_rival_first:
        rival.enter("Your guess", "1234")
    teammate.sees("Suggest a guess")
    teammate.page.locator("#suggestion").wait_for()
    teammate.unfold("Say something")
    teammate.press(teammate.page.locator(".phrases button").first.inner_text())
    teammate.enter("Suggest a guess", "9053")
    speaker.press("Send 9053")
    if not is_rival_first:
        teammate.sees("locked")
        rival.enter("Your guess", "1234")
    for pupil in (speaker, teammate):
        pupil.sees("won")
    teammate.submit("Switch player")


def _league(teacher: Keyboard) -> None:
    teacher.follow("4B")
    teacher.follow("Fern School")
    teacher.reach(teacher.page.get_by_role("main").get_by_role("link", name="Leagues"))
    teacher.page.keyboard.press("Enter")
    teacher.follow("Start a league")
    teacher.type("Name of the league", "Fern Cup")
    teacher.submit("Next: rules")
    teacher.submit("Next: teams")
    teacher.reach(teacher.page.get_by_label("Pupils in a team"))
    for _ in range(2):
        teacher.page.keyboard.press("ArrowDown")
    teacher.submit("Make the teams")
    teacher.follow("Next: dates")
    teacher.type("First day", f"{timezone.now() + timedelta(days=3):%m%d%Y}")
    teacher.submit("Next: preview")
    teacher.submit("Publish the league")
    teacher.follow("Table")
    table = teacher.page.locator(".table-scroll")
    teacher.reach(table)
    teacher.page.keyboard.press("ArrowRight")
    teacher.page.wait_for_function(
        "table => table.scrollLeft || table.scrollWidth <= table.clientWidth",
        arg=table.element_handle(),
    )


JOURNEYS = (visitor, new_players, teacher_and_pupils, adjudicator)
