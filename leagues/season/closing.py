"""Closing dates."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Max

from disputes import clues
from disputes.models import Case, Ruling
from games.models import Game, Side
from games.rules import Ending, Outcome, Verdict
from games.services import clocks, endings
from games.services.deadlines import MOVE_IN_FLIGHT
from games.services.pages import refresh_pages
from leagues.matches.ending import close_match
from leagues.models import Fixture, League
from leagues.models.fixtures import FixtureQuerySet
from leagues.rules.closing import Progress, at_closing_date
from leagues.rules.timetable import Timetable
from leagues.season.following import parties_that_acted
from leagues.season.organising import lock_fixture

NOBODY_CAME = Outcome(Verdict.BOTH_LOSE, Ending.CLOSING_DATE)


def due_to_close(now: datetime) -> FixtureQuerySet:
    disputed = Case.objects.open().disputes().filter(game__match_entry__isnull=False)
    # As for turn clocks, a move that was sent just in time may still be on its way.
    overdue = Fixture.objects.open().filter(closes_at__lte=now - MOVE_IN_FLIGHT)
    return overdue.exclude(match__in=disputed.values("game__match_entry__match"))


def close_due_fixtures(league: League, now: datetime) -> None:
    """The caller holds the league's lock."""
    timetable = league.timetable
    for fixture in due_to_close(now).filter(league=league):
        game = lock_fixture(fixture)
        if not game or game.cases.open().disputes().exists():
            continue
        allow_for_replays([fixture], timetable)
        assert fixture.closes_at
        if fixture.closes_at > now:
            set_closing_date(fixture, game, fixture.closes_at)
        elif timetable.is_open_at(now):
            _close(fixture, game, now)
        else:
            set_closing_date(fixture, game, timetable.closing_from(now))


def allow_for_replays(fixtures: Sequence[Fixture], timetable: Timetable) -> None:
    """Show each closing date as it will be enforced, in one query. Nothing is saved."""
    matches = [fixture.match_id for fixture in fixtures]
    path = "case__game__match_entry__match"
    replays = Ruling.objects.replays().filter(**{f"{path}__in": matches}).order_by()
    latest = dict(replays.values_list(path).annotate(Max("made_at")))
    for fixture in fixtures:
        if fixture.closes_at and (ruled_at := latest.get(fixture.match_id)):
            fixture.closes_at = timetable.closing_after_replay(fixture.closes_at, ruled_at)


def set_closing_date(fixture: Fixture, game: Game | None, closes_at: datetime) -> None:
    fixture.closes_at = closes_at
    fixture.save(update_fields=["closes_at"])
    if game:
        refresh_pages(*game.sides)


def give_back_downtime(gap: timedelta, now: datetime) -> None:
    """The caller already holds locks on games, so this must not wait for a league's."""
    for league in League.objects.in_play().order_by("pk"):
        for fixture in league.fixtures.open().exclude(closes_at=None):
            game = lock_fixture(fixture)
            if game and fixture.closes_at:
                since = max(now - gap, fixture.opens_at)
                later = league.timetable.closing_after_downtime(fixture.closes_at, since, now)
                if later != fixture.closes_at:
                    set_closing_date(fixture, game, later)


def _close(fixture: Fixture, game: Game, now: datetime) -> None:
    assert fixture.match_id
    first, second = (_progress(side, now) for side in game.sides)
    outcome = at_closing_date(first, second, own_pace=game.own_pace)
    if not parties_that_acted(fixture.match_id):
        outcome = NOBODY_CAME
    if game.by_hand and clues.failing_the_final_check(game, outcome):
        # This holds the result and opens a dispute, which the closing date then waits for.
        endings.conclude(game, outcome, now)
    else:
        close_match(match_id=fixture.match_id, outcome=outcome, now=now)


def _progress(side: Side, now: datetime) -> Progress:
    guesses = [turn.guess for turn in side.game.turns if turn.seat == side.seat]
    return Progress(
        acted=side.last_acted_at is not None,
        cracked=side.opponent.secret in guesses,
        finished=not side.game.position().turns_left(side.place),
        kept_waiting=clocks.time_kept_waiting(side, now),
    )
