"""All that the site leaves in a browser."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.utils.translation import gettext as _

from accounts import other_tabs, password_attempts
from games.practice import trial
from privacy.figures import in_words
from puzzles.daily import players as daily
from schools.cards import signing_in


@dataclass(frozen=True)
class Cookie:
    name: str
    purpose: str
    longest: timedelta | None = None  # None ends with the browser.

    @property
    def lasts(self) -> str:
        if self.longest is None:
            return _("Until the browser closes")
        return _("Up to %(span)s") % {"span": in_words(self.longest)}


@dataclass(frozen=True)
class Stored:
    """What a script keeps in the browser, and never sends."""

    names: tuple[str, ...]
    purpose: str
    lasts: str


def cookies() -> list[Cookie]:
    return [
        Cookie(
            settings.SESSION_COOKIE_NAME,
            _(
                "Keeps you signed in. It ends with the browser, unless an adult ticks"
                " “Keep me signed in”."
            ),
            timedelta(seconds=settings.SESSION_COOKIE_AGE),
        ),
        Cookie(
            settings.CSRF_COOKIE_NAME,
            _("A random value that stops another site from sending our forms in your name."),
            timedelta(seconds=settings.CSRF_COOKIE_AGE),
        ),
        Cookie(
            other_tabs.cookie_name(),
            _("A random value that tells your other tabs to clear when someone signs in or out."),
        ),
        Cookie(
            CookieStorage.cookie_name,
            _("Carries a message, such as “Saved”, to the next page, which removes it."),
        ),
        Cookie(
            password_attempts.cookie_name(),
            _(
                "Set when an adult signs in, so that someone else's wrong passwords cannot lock"
                " this browser out. It names nobody."
            ),
            password_attempts.BROWSER_IS_KNOWN_FOR,
        ),
        Cookie(
            trial.cookie_name(),
            _("Holds the game on the welcome page, once a visitor makes a guess."),
            timedelta(days=trial.DAYS_KEPT),
        ),
        Cookie(
            daily.cookie_name(),
            _("A random value that finds a visitor's daily puzzles, once they make a guess."),
            daily.VISITORS_KEPT_FOR,
        ),
        Cookie(
            signing_in.SCANNED,
            _("Carries the code of an older login card from the scan to the next page."),
            timedelta(seconds=signing_in.SCAN_LASTS_SECONDS),
        ),
    ]


def browser_storage() -> list[Stored]:
    return [
        Stored(
            ("htmx-current-path-for-history",),
            _("The address of the page that is open."),
            _("Until the tab closes"),
        ),
        Stored(
            ("django.admin.*",),
            _("On the administrator's pages only: which lists and filters are open."),
            _("Until the browser's data is cleared"),
        ),
    ]
