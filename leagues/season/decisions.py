"""An organiser's results: walkovers, double forfeits, voids and scores from paper."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from disputes.models import Case
from games.models import Game, Member
from leagues.matches.counting import announcing
from leagues.matches.ending import close_match, reopen_match
from leagues.models import Act, Entry, Fixture, League, Match
from leagues.season.fixture_sync import follow_match, give_time_to_replay
from leagues.season.log_writing import record
from leagues.season.transactions import as_organiser, lock_fixture

Award = Fixture.Award


def decide(
    *,
    fixture: Fixture,
    award: str,
    by: User,
    reason: str,
    now: datetime,
    score: tuple[int, int] = (0, 0),
) -> None:
    """This takes the place of any earlier result. `score` is for a fixture played on paper."""
    with as_organiser(fixture.league_id, by) as league:
        lock_fixture(fixture)
        insist_on_impartiality(league, fixture, by)
        score = score if award == Award.PAPER else (0, 0)
        if sum(score) > league.game_count:
            message = _("That makes %(sum)s games, but a match here has %(count)s.")
            raise Refused(message % {"sum": sum(score), "count": league.game_count})
        if (award, score) == (fixture.decision, (fixture.paper_first, fixture.paper_second)):
            raise Stale(_("The fixture has that result already."))
        give(fixture, award, now, score=score)
        record(league, Act.DECIDE, by, now, reason, fixture=fixture, detail=_summary(fixture))


def undo(*, fixture: Fixture, by: User, reason: str, now: datetime) -> None:
    with as_organiser(fixture.league_id, by) as league:
        lock_fixture(fixture)
        insist_on_impartiality(league, fixture, by)
        if not fixture.decision:
            raise Stale(_("This fixture has no organiser's result to take back."))
        if (fixture.interrupted or not fixture.match_id) and has_withdrawn_team(fixture):
            raise Refused(_("One of these teams has withdrawn. Bring it back first."))
        take_back(fixture, now)
        record(league, Act.UNDO, by, now, reason, fixture=fixture)


def give(
    fixture: Fixture,
    award: str,
    now: datetime,
    *,
    score: tuple[int, int] = (0, 0),
    withdrawal: Entry | None = None,
    by_closing_the_season: bool = False,
) -> None:
    """The caller holds the fixture's lock. Its games then count as the decision says."""
    with announcing(fixture.match_id, now=now):
        is_playing = Match.objects.live().filter(pk=fixture.match_id).exists()
        fixture.decision, (fixture.paper_first, fixture.paper_second) = award, score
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
        fixture.decision, fixture.withdrawal = "", None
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


def has_withdrawn_team(fixture: Fixture) -> bool:
    return bool(fixture.first.withdrawn_at or fixture.second.withdrawn_at)


def insist_on_impartiality(league: League, fixture: Fixture, by: User) -> None:
    """A club's only organiser may have to record their own result, but never in a dispute."""
    players = {player.pk for entry in (fixture.first, fixture.second) for player in entry.players}
    games = Game.objects.filter(match_entry__match__fixture=fixture)
    players |= set(Member.objects.filter(game__in=games).values_list("user", flat=True))
    if by.pk not in players:
        return
    if league.organisers().filter(is_active=True).exclude(pk__in=players).exists():
        raise Refused(_("You play in this fixture, so another organiser must do that."))
    if Case.objects.open().of_games(games).exists():
        raise Refused(_("You play in this fixture, and it has an open case. Wait for the ruling."))


def _summary(fixture: Fixture) -> str:
    summaries: dict[str, str] = {
        Award.FIRST: _("Walkover to the first team"),
        Award.SECOND: _("Walkover to the second team"),
        Award.DOUBLE_FORFEIT: _("Double forfeit"),
        Award.VOID: _("Void"),
        Award.PAPER: _("%(first)s to %(second)s on paper")
        % {"first": fixture.paper_first, "second": fixture.paper_second},
    }
    return summaries[fixture.decision]
