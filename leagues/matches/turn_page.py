"""What a match adds to the turn page and to result mail."""

from collections.abc import Callable, Iterator, Sequence

from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.models import User
from games.hooks import Actor, Part
from games.models import Game, Side
from games.rules import Ending, Seat, Verdict
from leagues.matches import wording
from leagues.matches.ending import resign_match
from leagues.matches.finding import live_games
from leagues.matches.starting import ORIGIN
from leagues.models import MatchGame
from leagues.results import LEAGUE, result_of

FORMS: dict[str, Callable[[QueryDict, Actor], Game]] = {
    "resign_match": lambda post, actor: resign_match(**actor),
}


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    game = side.game
    if game.origin == ORIGIN:
        yield from _match_parts(side, viewer)
    elif game.replay_draws and game.result and game.result.verdict == Verdict.DRAW:
        yield from _way_on(game, viewer)


def result_notes(side: Side) -> Iterator[str]:
    if side.game.origin == ORIGIN:
        entry = _entry_of(side.game)
        result = result_of(entry.match)
        if entry.match.length > 1:
            yield wording.standing(result, entry.party_in(side.seat))
        else:
            yield from wording.remarks(result, entry.party_in(side.seat))


def facts_for_a_referee(game: Game, names: Sequence[str]) -> dict[str, str]:
    if game.origin != ORIGIN:
        return {}
    entry = _entry_of(game)
    match = entry.match
    if match.game_count == 1 and match.origin != LEAGUE:
        return {}
    to_play = list(live_games(match).values_list("match_entry__number", flat=True))
    parties = [names[entry.seat_of(party)] for party in Seat]
    subject = _("The fixture") if match.origin == LEAGUE else _("The match")
    return {subject: wording.summary(result_of(match), parties, to_play)}


def _match_parts(side: Side, viewer: User) -> Iterator[Part]:
    game, entry = side.game, _entry_of(side.game)
    match, party = entry.match, entry.party_in(side.seat)
    to_come = max(match.game_count - entry.number, 0)
    context = {
        "url": match.get_absolute_url(),
        "number": entry.number,
        "game_count": match.game_count,
        "is_replay": game.is_replay,
        "is_extra": entry.number > match.game_count,
        "standing": wording.standing(result_of(match), party) if match.length > 1 else "",
        "to_come": to_come,
        "mine_if_resigned": match.points[party],
        "theirs_if_resigned": match.points[party.other] + 1 + to_come,
    }
    if match.length > 1:
        # Beside the game's result, or "You lost" could be read as the result of the match.
        yield Part("ending" if game.result else "top", "leagues/matches/score_line.html", context)
    if game.own_pace and not side.owes:
        yield from _way_on_at_own_pace(entry, viewer)
    elif game.result:
        # A replay that a ruling ordered is linked to by the ruling.
        if game.result.ending != Ending.REPLAYED or entry.cut_short:
            yield from _way_on(game, viewer, entry.number + 1)
    elif to_come and game.is_running and side.spokesperson_id == viewer.pk and not game.can_abort:
        yield Part("actions", "leagues/matches/resign.html", context)


def _way_on(game: Game, viewer: User, next_number: int | None = None) -> Iterator[Part]:
    follower = Game.objects.filter(follows=game).first()
    if follower and follower.side_of(viewer):
        number = None if follower.is_replay else next_number
        is_ticking = bool(follower.turn_minutes) and follower.starts_at_once and follower.is_running
        context = {"url": follower.get_absolute_url(), "number": number, "is_ticking": is_ticking}
        yield Part("ending", "leagues/matches/way_on.html", context)


def _way_on_at_own_pace(entry: MatchGame, viewer: User) -> Iterator[Part]:
    to_play = Side.objects.played_by(viewer).exclude(owes="")
    if next_entry := entry.match.entries.filter(game__in=to_play.values("game")).first():
        context = {"url": next_entry.game.get_absolute_url(), "number": next_entry.number}
        if entry.game.is_over:
            yield Part("ending", "leagues/matches/way_on.html", context)
        else:
            yield Part("top", "leagues/matches/play_on.html", context)


def _entry_of(game: Game) -> MatchGame:
    return MatchGame.objects.select_related("match").get(game=game)
