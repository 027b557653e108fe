"""Reading results and deadlines off pages and mail, as a player does."""

import csv
import html
import io
import re

from django.test import Client

from ops import worker
from tests.games_played import worker_has_been_running

HEADLINES = {"You won!": "won", "You lost": "lost", "It's a draw": "drawn", "No result": "none"}
BADGES = {"Won": "won", "Lost": "lost", "Drawn": "drawn", "No result": "none", "Does not": "none"}
STANDING = re.compile(
    r"(?:You (?:won|lost|lead|trail) the match|The match is|Both sides lost the match)[^<\n]*"
)
PLAY_BY = re.compile(r"Play by (.*?\))")


class Reader:
    """One person's browser."""

    def __init__(self, user):
        self.user, self.client = user, Client()
        self.client.force_login(user)

    def page(self, thing):
        path = thing if isinstance(thing, str) else thing.get_absolute_url()
        response = self.client.get(path)
        assert response.status_code == 200, path
        return html.unescape(response.text)

    def home(self):
        """Each game's line, by its id."""
        lines, number = {}, 1
        while True:
            text = self.page(f"/?page={number}")
            lines |= dict(re.findall(r'<li id="game-(\w+)">(.*?)</li>', text, re.DOTALL))
            number += 1
            if f"?page={number}" not in text:
                return lines

    def headline(self, game):
        return re.search(r'<h1 id="headline"[^>]*>(.*?)</h1>', self.page(game))[1]

    def standing(self, match):
        return STANDING.search(self.page(match))[0]

    def record(self):
        """Won, drawn and lost."""
        return [int(n) for n in re.findall(r"<dd>(\d+)</dd>", self.page("/record/"))[:3]]

    def spreadsheet(self, league, what):
        text = self.page(f"{league.get_absolute_url()}{what}.csv").removeprefix("\ufeff")
        return list(csv.DictReader(io.StringIO(text)))


def badge_in(line):
    return re.search(r'<span class="badge[^>]*>(.*?)</span>', line)[1]


def fate_on(badge):
    return next(fate for words, fate in BADGES.items() if badge.startswith(words))


def work(now):
    """A round of a worker that has been running all along."""
    worker_has_been_running(now)
    worker.run_once(now)


def mail_to(mailoutbox, user):
    return [mail.body for mail in mailoutbox if mail.to == [user.email]]
