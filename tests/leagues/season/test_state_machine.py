"""A season under chosen or random events. After each, every page, file and mail tell one story."""

import re
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.db.models import F
from django.forms import model_to_dict

from core.live import changes
from games.models import Game, Side
from games.rules import Ending, Fate
from leagues.models import League
from notifications.times import moment_in_words
from tests import seasons
from tests.factories import UserFactory
from tests.live import totals_of
from tests.season_events import Events, walks
from tests.what_is_said import (
    HEADLINES,
    PLAY_BY,
    STANDING,
    Reader,
    badge_in,
    fate_on,
    work,
)

SEASONS = {
    "single games": {"turn_days": 3, "replay_draws": True},
    "by hand": {"game_count": 3, "by_hand": True, "turn_days": 1},
    "no clock": {"game_count": 2},
    "own pace": {"game_count": 3, "turn_days": 2},
}
STORIES = {
    "single games": "play give_a_day resign rule overturn wait_a_week outage decide undo",
    "by hand": "miscount question rule play pause_for_a_while wait wait_a_week",
    "no clock": (
        "postpone play extend wait_a_week wait_a_week resign_the_match close_or_reopen"
        " close_or_reopen"
    ),
    "own pace": "play holiday decide withdraw_or_come_back withdraw_or_come_back wait_a_week",
}
POINTS = {"won": 2, "drawn": 1, "lost": 0}


class Witness:
    """What one player has been told, and whether their pages say the same."""

    def __init__(self, user):
        self.user, self.reader = user, Reader(user)
        self.fates, self.standings, self.deadlines = {}, {}, {}  # From mail.
        self.finished = set()  # Games whose result came in a mail of its own.
        self.last_shown = {}
        self.seen, self.headlines = {}, {}
        self.told = self.on_boards = None

    def read(self, body):
        ids = re.findall(r"/game/(\w+)/", body)
        if not ids:
            return
        game = Game.objects.get(pk=ids[0])
        if re.search(r"Your game with \w+ is over", body):
            assert game.pk not in self.finished or "A result has changed" in body, "Told twice."
            self.finished.add(game.pk)
        if deadline := PLAY_BY.search(body):
            self.deadlines[game.pk] = deadline[1]
        if headline := next((line for line in body.splitlines() if line in HEADLINES), None):
            is_of_the_one_before = "Take your turn" in body or "A new game takes its" in body
            self.fates[game.follows_id if is_of_the_one_before else game.pk] = HEADLINES[headline]
        if standing := STANDING.search(body):
            self.standings[game.match_entry.match_id] = standing[0]

    def check(self, fixtures):
        """`fixtures` gives each of theirs with its row of the CSV file."""
        sides = Side.objects.played_by(self.user).select_related("game__result")
        sides = sides.annotate(match_id=F("game__match_entry__match")).order_by("pk")
        for side in sides:
            self.check_the_loss_was_foretold(side)
        self.check_open_pages_were_told(sides)
        changed = []
        for fixture, row in fixtures:
            its_sides = [side for side in sides if side.match_id == fixture.match_id]
            # Reading pages is slow, so those of a fixture that has not changed are passed over.
            state = row, [(model_to_dict(side), model_to_dict(side.game)) for side in its_sides]
            if state != self.seen.get(fixture.pk):
                self.seen[fixture.pk] = state
                changed.append((fixture, row, its_sides))
        if changed:
            home = self.reader.home()
            for each in changed:
                self.check_fixture(*each, home)
            self.check_the_record(sides, home)

    def check_open_pages_were_told(self, sides):
        in_sight = [side for side in sides if side.game.is_over or not side.is_queued]
        on_boards = [(s.owes, s.deadline, s.game.stopped_at, s.game.outcome) for s in in_sight]
        told = totals_of(self.user)
        assert on_boards == self.on_boards or told != self.told
        self.told, self.on_boards = told, on_boards

    def check_the_record(self, sides, home):
        finished = (badge_in(home[side.game_id]) for side in sides if side.game.is_over)
        tally = Counter(fate_on(badge) for badge in finished if "replayed" not in badge)
        assert self.reader.record() == [tally["won"], tally["drawn"], tally["lost"]]

    def check_the_loss_was_foretold(self, side):
        game = side.game
        if not game.is_over:
            if shown := side.deadline or game.closes_at:
                self.last_shown[game.pk] = shown
        elif shown := self.last_shown.pop(game.pk, None):
            own = game.result.outcome
            if own.ending in (Ending.TIME, Ending.CLOSING_DATE):
                assert own.fate_of(side.place) != Fate.LOST or game.result.reached_at >= shown

    def check_fixture(self, fixture, row, sides, home):
        match_page, fates = self.reader.page(fixture.match), []
        for side in sides:
            game = side.game
            if game.is_over:
                badge = badge_in(home[game.pk])
                line = re.search(rf'<a href="/game/{game.pk}/">.*?</li>', match_page, re.DOTALL)
                assert badge_in(line[0]) == badge
                fate = HEADLINES[self.headline(game, row)]
                assert fate_on(badge) == self.fates[game.pk] == fate
                fates += [] if "replayed" in badge or fate == "none" else [fate]
            elif side.deadline:
                shown = [
                    PLAY_BY.search(text)[1] for text in (home[game.pk], self.reader.page(game))
                ]
                assert [*shown, self.deadlines[game.pk]] == [moment_in_words(side.deadline)] * 3
                assert side.deadline <= fixture.closes_at
        self.check_match(fixture, row, STANDING.search(match_page)[0], fates)

    def headline(self, game, row):
        """A finished game's page is read again when its result or its fixture's status changes."""
        state = game.pk, game.result_id, game.outcome, row["Status"]
        if state not in self.headlines:
            self.headlines[state] = self.reader.headline(game)
        return self.headlines[state]

    def check_match(self, fixture, row, standing, fates):
        told = self.standings.get(fixture.match_id, "")
        if fixture.is_settled and fixture.league.game_count > 1:
            assert told == standing
        elif not fixture.is_settled:
            assert not re.match("You won|You lost|Both|The match is (drawn|void)", told + standing)
        assert ("does not count in the table" in standing) == (row["Status"] == "Not counted")
        if row["Status"] == "Void":
            assert ("is void" in standing, fates) == (True, [])
        fate, mine, theirs = fate_in(row, self.user.username)
        if row["Status"] == "Double forfeit":
            assert (standing.startswith("Both sides lost"), set(fates)) == (True, {"lost"})
        elif fate:
            assert re.match(rf".*{fate}( the match)? {mine} to {theirs}\.", standing)
            if row["Status"] in ("Walkover", "On paper"):
                assert set(fates) == {fate}
            elif fixture.league.game_count == 1:
                assert (fates.count("won"), len(fates) <= 1) == (mine, True)
            else:
                assert fates.count("won") <= mine


def fate_in(row, name):
    if not row["First team's games"]:
        return None, 0, 0
    games = int(row["First team's games"]), int(row["Second team's games"])
    mine, theirs = games if row["First team"] == name else games[::-1]
    if row["Status"] == "Double forfeit" or mine < theirs:
        return "lost", mine, theirs
    return "won" if mine > theirs else "drawn", mine, theirs


def test_the_stories_leave_out_no_event():
    possible = {event.__name__ for event in Events(League(), None, None).possible()}
    assert set(" ".join(STORIES.values()).split()) >= possible


@pytest.mark.parametrize(("kind", "walk"), walks(STORIES, steps=45))
def test_every_page_file_and_mail_tells_one_story(
    db, settings, mailoutbox, time_machine, monkeypatch, kind, walk
):
    settings.TURN_MAIL_DELAY = 0
    monkeypatch.setattr(changes, "KEPT_FOR", timedelta(days=999))  # One step can take days.
    time_machine.move_to(seasons.BEFORE)
    organiser = UserFactory(is_superuser=True)
    league = seasons.club(organiser, size=3, cycles=2, **SEASONS[kind])
    league.divisions.update(own_pace=kind == "own pace")
    events = Events(league, organiser, Random(f"{kind} 1"))
    witnesses = {entry.player.email: Witness(entry.player) for entry in league.entries.all()}
    work(events.now)
    rows = None

    for step, event in enumerate(walk, start=1):
        print(step, events.happen(event), events.now)
        time_machine.move_to(events.now)
        for mail in mailoutbox:
            if witness := witnesses.get(mail.to[0]):
                witness.read(mail.body)
        mailoutbox.clear()
        for witness in witnesses.values():
            witness.reader.client.force_login(witness.user)
        if is_last := step == len(walk):  # Read it all afresh, in case a change went untold.
            for witness in witnesses.values():
                witness.seen, witness.headlines = {}, {}
        earlier_rows, rows = rows, witness.reader.spreadsheet(league, "fixtures")
        fixtures = league.fixtures.order_by("matchday__number", "pk")
        for witness in witnesses.values():
            name = witness.user.username
            theirs = [
                (fixture, row)
                for fixture, row in zip(fixtures, rows, strict=True)
                if fixture.match_id and name in (row["First team"], row["Second team"])
            ]
            witness.check(theirs)
        if rows != earlier_rows or is_last:
            check_the_table(witness.reader, league, rows)


def check_the_table(reader, league, fixtures):
    page = reader.page(league).partition("<table")[2]  # Above it, the champion may be named.
    for row in reader.spreadsheet(league, "table"):
        name = row["Team"]
        theirs = (each for each in fixtures if name in (each["First team"], each["Second team"]))
        fates = [fate for each in theirs if (fate := fate_in(each, name)[0])]
        points = sum(POINTS[fate] for fate in fates)
        assert (int(row["Played"]), int(row["Points"])) == (len(fates), points)
        assert re.search(rf'>{name}</a>.*?points">(\d+)<', page, re.DOTALL)[1] == str(points)
