"""Giving a fixture a result that does not come from its games, and taking that back."""

from datetime import datetime

from games.rules import Seat
from leagues.matches.counting import announcing
from leagues.matches.ending import close_match, reopen_match
from leagues.models import Entry, Fixture, Match
from leagues.season.fixture_sync import follow_match, give_time_to_replay

Award = Fixture.Award


def give(
    fixture: Fixture,
    award: str,
    now: datetime,
    *,
    score: tuple[int, int] = (0, 0),
    goes_on: Seat | None = None,
    withdrawal: Entry | None = None,
    by_closing_the_season: bool = False,
) -> None:
    """The caller holds the fixture's lock. Its games then count as the decision says."""
    with announcing(fixture.match_id, now=now):
        is_playing = Match.objects.live().filter(pk=fixture.match_id).exists()
        fixture.decision, (fixture.paper_first, fixture.paper_second) = award, score
        fixture.goes_on = None if goes_on is None else goes_on.value
        fixture.withdrawal, fixture.by_closing_the_season = withdrawal, by_closing_the_season
        fixture.state, fixture.settled_at = Fixture.State.SETTLED, fixture.settled_at or now
        fixture.interrupted |= is_playing
        fixture.save()
        if is_playing and fixture.match_id:
            close_match(match_id=fixture.match_id, now=now)


def take_back(fixture: Fixture, now: datetime) -> None:
    """A game that the decision ended has shown its secrets, so it starts again."""
    with announcing(fixture.match_id, now=now):
        was_interrupted = fixture.interrupted
        fixture.decision, fixture.goes_on, fixture.withdrawal = "", None, None
        fixture.interrupted = fixture.by_closing_the_season = False
        fixture.paper_first = fixture.paper_second = 0
        if was_interrupted or not fixture.match_id:
            is_waiting = not fixture.match_id or fixture.opens_at > now
            fixture.state = Fixture.State.SCHEDULED if is_waiting else Fixture.State.OPEN
            fixture.settled_at = None
            if not is_waiting:
                give_time_to_replay(fixture, now)
        fixture.save()
        if fixture.match_id and was_interrupted:
            reopen_match(match_id=fixture.match_id, now=now)
        elif fixture.match_id:
            follow_match(Match.objects.get(pk=fixture.match_id), now)


def walk_over_if_withdrawn(fixture: Fixture, now: datetime) -> bool:
    """Whether one of its teams has withdrawn, and so has now lost it."""
    for entry, award in ((fixture.first, Award.SECOND), (fixture.second, Award.FIRST)):
        if entry.withdrawn_at:
            give(fixture, award, now, withdrawal=entry)
            return True
    return False


def restore(fixture: Fixture, now: datetime) -> None:
    """Take back a decision whose cause has gone. A team that is still withdrawn loses it."""
    if not walk_over_if_withdrawn(fixture, now):
        take_back(fixture, now)
