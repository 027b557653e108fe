"""The match page. It shows results and names, and never a code."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import SignedInRequest, signed_in
from accounts.models import User
from accounts.names import names_seen_by
from accounts.topics import affairs_of
from core.http import is_htmx
from core.live import watches
from games.models import Member
from games.rules import Seat
from games.wording import endings
from games.wording.options import describe_options
from leagues.matches import wording
from leagues.matches.scoring import entries_of, score_of
from leagues.models import Departure, Match, MatchGame, Team
from leagues.results import result_of

PAGE = "leagues/matches/match.html"


@dataclass(frozen=True)
class ListedGame:
    number: int
    is_replay: bool
    url: str  # Empty for a game that the viewer may not open.
    is_live: bool
    first_mover: str
    lineups: list[tuple[str, list[str]]]
    label: str
    tone: str


@signed_in
@require_safe
@never_cache
def match(request: SignedInRequest, match_id: str) -> HttpResponse:
    watch = watches.watch(request, affairs_of(request.user.pk))
    match = get_object_or_404(Match.objects.with_parties(), pk=match_id)
    entries = _with_members(entries_of(match))
    party = _party_of(request.user, match, entries)
    result = result_of(match)
    # At own pace, a game that only the other side has come to would tell how it is getting on.
    reached = [entry for entry in entries if not _is_queued(entry, party)]
    names = wording.party_names(match, request.user)
    to_come = max(match.game_count - max(entry.number for entry in reached), 0)
    forfeiting = () if result.is_decided else score_of(match, entries).forfeited_by
    forfeited_by = [names[party] for party in forfeiting]
    is_cut_short = to_come and result.is_over
    lines = _lines(match, reached, request.user, party, names)
    context = {
        "watch": watch,
        "names": names,
        "scores": list(zip(names, result.points, strict=True)),
        "standing": wording.standing(result, party),
        "game_count": match.length,
        "lines": lines,
        "current": next((line for line in reversed(lines) if line.is_live and line.url), None),
        "to_come": to_come,
        "not_played": wording.games_not_played(to_come, forfeited_by) if is_cut_short else "",
        "agreed_rules": describe_options(match.options),
    }
    return render(request, f"{PAGE}#score" if is_htmx(request) else PAGE, context)


def _with_members(entries: list[MatchGame]) -> list[MatchGame]:
    games = [entry.game for entry in entries]
    members = Member.objects.filter(game__in=games).select_related("user", "side").order_by("pk")
    for game in games:
        game.members = [member for member in members if member.game_id == game.pk]
    return entries


def _seat_in_sight(viewer: User, entry: MatchGame) -> int | None:
    for member in entry.game.members:
        if member.user_id == viewer.pk and (entry.game.is_over or not member.left_at):
            return member.side.seat
    return None


def _party_of(viewer: User, match: Match, entries: list[MatchGame]) -> Seat:
    """The party that they last played for, or else the one whose team they are in."""
    for entry in reversed(entries):
        if (seat := _seat_in_sight(viewer, entry)) is not None:
            return entry.party_in(seat)
    for seat, party in zip(Seat, match.parties, strict=True):
        if isinstance(party, Team) and viewer in party.players:
            return seat
    has_played = any(each.user_id == viewer.pk for entry in entries for each in entry.game.members)
    teams = [party for party in match.parties if isinstance(party, Team)]
    if has_played or Departure.objects.filter(user=viewer, team__in=teams).exists():
        raise PermissionDenied(_("You are no longer in this team, so you cannot see its match."))
    raise Http404


def _lines(
    match: Match, entries: list[MatchGame], viewer: User, party: Seat, names: list[str]
) -> list[ListedGame]:
    people = {member.user for entry in entries for member in entry.game.members}
    name_of = names_seen_by(viewer, list(people))
    # Of another school team, a child learns only its name.
    shown = [party] if match.presets_only else list(Seat)
    teams = [seat for seat in shown if isinstance(match.parties[seat], Team)]

    def lineup(entry: MatchGame, team: Seat) -> list[str]:
        seat = entry.seat_of(team)
        return [name_of[each.user_id] for each in entry.game.members if each.side.seat == seat]

    return [
        ListedGame(
            entry.number,
            entry.game.is_replay,
            "" if _seat_in_sight(viewer, entry) is None else entry.game.get_absolute_url(),
            not entry.game.is_over,
            names[entry.party_in(Seat.FIRST)],
            [(names[team], lineup(entry, team)) for team in teams],
            *_badge(entry, party),
        )
        for entry in sorted(entries, key=lambda entry: entry.number)
    ]


def _badge(entry: MatchGame, party: Seat) -> tuple[str, str]:
    outcome = entry.game.outcome
    return endings.badge(outcome, entry.seat_of(party)) if outcome else (_("In play"), "warning")


def _is_queued(entry: MatchGame, party: Seat) -> bool:
    game = entry.game
    return game.own_pace and not game.is_over and game.sides[entry.seat_of(party)].is_queued
