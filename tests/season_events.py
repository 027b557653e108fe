"""Random events in a season, for the tests that check it after each."""

from datetime import timedelta

import pytest

from core.errors import Refused
from disputes.models import Case
from disputes.rules import Decision
from disputes.services import refereeing
from games.models import Game, Side
from games.rules import Clue, score
from games.services import moves
from leagues.matches.ending import resign_match
from leagues.models import Fixture, League
from leagues.season import calendars, dates, decisions, end_of_season, entries
from ops import worker
from tests import seasons
from tests.games_played import count, guess
from tests.thorough import THOROUGH
from tests.what_is_said import work

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
TRIES = 20


def walks(stories, steps):
    """For each kind of season, its short story of named events and, if thorough, a random walk."""
    short = [pytest.param(kind, story.split(), id=kind) for kind, story in stories.items()]
    long = [pytest.param(kind, [None] * steps, id=f"{kind} at random") for kind in stories]
    return short + long if THOROUGH else short


class Events:
    """What can happen in a season. Any of them may be refused, and must then change nothing."""

    def __init__(self, league, organiser, random):
        self.league_id, self.by, self.random = league.pk, organiser, random
        self.now = seasons.at(0, 8)

    @property
    def league(self):
        return League.objects.get(pk=self.league_id)

    @property
    def actor(self):
        return {"by": self.by, "reason": "Why not", "now": self.now}

    def one_of(self, rows):
        rows = list(rows)
        if not rows:
            raise Refused("There is none.")
        return self.random.choice(rows)

    def begun_fixture(self):
        return self.one_of(self.league.fixtures.exclude(match=None))

    def any_side(self, sides):
        return self.one_of(sides.order_by("pk"))

    def soon(self):
        return self.now.date() + self.random.randrange(8) * DAY

    def play(self):
        match = self.any_side(Side.objects.to_move()).game.match_entry.match
        to_move = Side.objects.to_move().filter(game__match_entry__match=match)
        for _ in range(self.random.choice([1, 3, 6, 12])):
            if to_move.exists():
                self.move(self.any_side(to_move))

    def miscount(self):
        while (side := self.any_side(Side.objects.to_move())).owes != "count":
            self.move(side, luck=0)
        self.move(side, carelessness=1)

    def move(self, side, luck=0.5, carelessness=0.4):
        game, player = side.game, side.spokesperson
        if side.owes == "secret":
            moves.lock_secret(game_id=game.pk, player=player, text=None, now=self.now)
        elif side.owes == "count":
            true = score(side.secret, game.turns[-1].guess)
            wrong = Clue(0, 1) if true == (0, 0) else Clue(0, 0)
            count(game, player, *(wrong if self.random.random() < carelessness else true), self.now)
        else:
            secret = side.opponent.secret
            miss = next(each for each in seasons.WRONG_GUESSES if each != secret)
            guess(game, player, secret if self.random.random() < luck else miss, self.now)

    def resign(self):
        side = self.any_side(Side.objects.live())
        moves.resign(game_id=side.game_id, player=side.spokesperson, now=self.now)

    def resign_the_match(self):
        side = self.any_side(Side.objects.live())
        resign_match(game_id=side.game_id, player=side.spokesperson, now=self.now)

    def give_a_day(self):
        side = self.any_side(Side.objects.exclude(deadline=None))
        giver, deadline = side.opponent.spokesperson, int(side.deadline.timestamp())
        moves.give_extra_day(game_id=side.game_id, player=giver, deadline=deadline, now=self.now)

    def question(self):
        side = self.any_side(Side.objects.live())
        seasons.question(side.game, side.spokesperson, self.now)

    def rule(self):
        if not Case.objects.open().exists():
            side = self.any_side(Side.objects.all())
            seasons.report(side.game, side.spokesperson, self.now)
        case = self.one_of(Case.objects.open().order_by("pk"))
        decision = self.random.choice(refereeing.decisions_open_to(self.by, case))
        refereeing.rule(case_id=case.pk, referee=self.by, decision=decision, now=self.now)

    def overturn(self):
        case = self.one_of(Case.objects.exclude(closed_at=None).order_by("pk"))
        refereeing.overturn(
            case_id=case.pk,
            referee=self.by,
            decision=self.random.choice([each for each in Decision if each.outcome]),
            reason="Looked again.",
            result_id=case.game.result_id,
            now=self.now,
        )

    def decide(self):
        first = self.random.randint(0, self.league.game_count)
        paper = first, self.random.randint(0, self.league.game_count - first)
        award = self.random.choice([*Fixture.Award, Fixture.Award.PAPER])
        decisions.decide(fixture=self.begun_fixture(), award=award, score=paper, **self.actor)

    def undo(self):
        decisions.undo(fixture=self.one_of(self.league.fixtures.exclude(decision="")), **self.actor)

    def extend(self):
        dates.extend(fixture=self.begun_fixture(), day=self.soon(), **self.actor)

    def postpone(self):
        dates.postpone(fixture=self.begun_fixture(), day=self.soon(), **self.actor)

    def withdraw_or_come_back(self):
        if entry := self.league.entries.exclude(withdrawn_at=None).first():
            entries.reinstate(entry=entry, **self.actor)
        else:
            entries.withdraw(entry=self.one_of(self.league.entries.all()), **self.actor)

    def holiday(self):
        change, day = self.random.choice([calendars.close_days, calendars.reopen_days]), self.soon()
        change(league=self.league, first_day=day, last_day=day + 2 * DAY, **self.actor)

    def pause_for_a_while(self):
        dates.pause(league=self.league, **self.actor)
        self.wait()
        dates.resume(league=self.league, **self.actor)

    def close_or_reopen(self):
        if self.league.is_running:
            end_of_season.close_season(league=self.league, void_the_rest=True, **self.actor)
        else:
            end_of_season.reopen_season(league=self.league, **self.actor)

    def wait(self):
        self.now += self.random.choice([2, 7, 20, 31, 55]) * HOUR
        work(self.now)

    def wait_a_week(self):
        self.now += 7 * DAY
        work(self.now)

    def outage(self):
        live = Game.objects.live().count()
        self.now += self.random.choice([1, 30, 120]) * HOUR
        worker.run_once(self.now)
        lost = Game.objects.filter(
            finished_at=self.now, result__ending__in=["time", "closing_date"]
        )
        assert not lost.exclude(cases__closed_at=self.now).exists(), f"of {live} live games"

    def possible(self):
        events = [self.play] * 9 + [self.wait] * 5 + [self.rule, self.decide] * 3
        events += [self.undo, self.overturn, self.outage, self.holiday, self.question] * 2
        events += [self.resign, self.resign_the_match, self.give_a_day, self.extend, self.postpone]
        return [*events, self.withdraw_or_come_back, self.pause_for_a_while, self.close_or_reopen]

    def happen(self, name=None):
        """Any event, or else the named one, which must find something to happen to."""
        event = getattr(self, name) if name else self.random.choice(self.possible())
        self.now += timedelta(minutes=1)
        refusals = set()
        for _ in range(TRIES if name else 1):
            try:
                event()
                break
            except Refused as refusal:
                refusals.add(str(refusal))
        else:
            assert not name, refusals
        work(self.now)
        return event.__name__
