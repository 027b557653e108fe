"""The list of cookies against what the site sets."""

import re
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.test import Client

from privacy.cookies import cookies
from schools.cards.services import code_of
from tests.factories import PASSWORD
from tests.schools.factories import make_class, make_school

SETS_ONE = re.compile(
    r"\.set_(?:signed_)?cookie\(|document\.cookie *=[^=]|(local|session)Storage|indexedDB"
)
VISITED = {
    "accounts/other_tabs.py",
    "accounts/password_attempts.py",
    "games/practice/trial.py",
    "puzzles/daily/players.py",
    "schools/cards/signing_in.py",
}


def test_the_list_is_what_a_browser_is_given_and_for_as_long(ann):
    pupil = make_class(make_school(ann), "4B", ["Amara Okoye"]).pupils.get()
    browser, given = Client(), {}

    def note(response):
        for name, cookie in response.cookies.items():
            if cookie.value:
                given[name] = max(given.get(name, 0), cookie["max-age"] or 0)

    note(browser.get("/"))
    note(browser.post("/try/", {"guess": "1234", "turn": 1}))
    note(browser.post("/daily/", {"guess": "1234", "step": "first"}))
    note(browser.get(f"/card/scan/{code_of(pupil)}/"))
    note(browser.post("/card/", {"code": code_of(pupil), "confirm": ""}))
    note(browser.post("/card/switch/"))
    sign_in = {"login": "ann", "password": PASSWORD, "remember": "on"}
    note(browser.post("/accounts/login/", sign_in))
    note(browser.post(f"/schools/{pupil.school_id}/retention/keep/"))

    listed = {each.name: (each.longest or timedelta()).total_seconds() for each in cookies()}
    assert given == listed


def test_that_journey_goes_wherever_our_code_stores_something_in_a_browser():
    root = Path(settings.BASE_DIR)
    apps = [root / name for name in settings.INSTALLED_APPS if (root / name).is_dir()]
    sources = [*(path for app in apps for path in app.rglob("*.py")), *root.glob("static/js/*.js")]
    storing = {
        path.relative_to(root).as_posix() for path in sources if SETS_ONE.search(path.read_text())
    }
    assert storing == VISITED, (
        "Describe it in privacy/cookies.py, have the test above meet it, and add it to VISITED."
    )
