"""Where a game and its match stand, for someone on neither side."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.models import Game
from games.rules import Action, Ending, Fate, Outcome, Seat, Verdict
from leagues.models import Fixture, MatchGame
from leagues.results import MatchResult


def title(entry: MatchGame, game_count: int) -> str:
    if entry.number > game_count:
        text = _("Extra game %(number)s") % {"number": entry.number - game_count}
    else:
        text = _("Game %(number)s of %(count)s") % {"number": entry.number, "count": game_count}
    return _("%(game)s, replayed") % {"game": text} if entry.game.is_replay else text


def not_played_here(fixture: Fixture) -> str:
    if fixture.is_settled:
        return _("This fixture was settled without a game to watch.")
    return _("This fixture has not started. Its first game will appear here.")


def at_own_pace() -> str:
    return _("The sides play at their own pace, so a game appears here only when it has ended.")


def next_game(entry: MatchGame) -> str:
    if not entry.game.is_running:
        return _("The next game is paused.")
    return _("The replay is starting.") if entry.game.is_replay else _("The next game is starting.")


def match_over(result: MatchResult, names: Sequence[str], *, is_knockout: bool) -> str:
    for party in Seat:
        if result.fate_of(party) == Fate.WON:
            return _("The match goes to %(name)s!") % {"name": names[party]}
    if is_knockout:
        return _("Neither side won the match. The bracket shows who goes on.")
    if result.fate_of(Seat.FIRST) == Fate.DRAWN:
        return _("The match ends level.")
    return _("The match has no winner.")


def state_of(game: Game, names: Sequence[str]) -> str:
    """`names` are by seat."""
    if game.outcome:
        return _ending(game.outcome, names)
    if not game.is_running:
        return _("The game is paused.")
    owing = [side for side in game.sides if side.owes]
    if len(owing) != 1:
        is_waiting = any(side.owes == Action.READY for side in owing)
        return _("Waiting for both sides.") if is_waiting else _("Both sides are choosing secrets.")
    texts: dict[str, str] = {
        Action.READY: _("Waiting for %(name)s."),
        Action.SECRET: _("%(name)s to choose a secret."),
        Action.COUNT: _("%(name)s to count."),
        Action.GUESS: _("%(name)s to guess."),
    }
    return texts[owing[0].owes] % {"name": names[owing[0].seat]}


def _ending(outcome: Outcome, names: Sequence[str]) -> str:
    if outcome.winner is not None:
        texts = {
            Ending.TIME: _("%(name)s won on time."),
            Ending.RESIGNED: _("%(name)s won: the other side resigned."),
            Ending.AWARDED: _("%(name)s won by a ruling."),
        }
        text = texts.get(outcome.ending) or _("%(name)s won this game.")
        return text % {"name": names[outcome.winner]}
    if outcome.verdict == Verdict.DRAW or outcome.ending == Ending.DRAW_REPLAYED:
        return _("This game was a draw.")
    if outcome.verdict == Verdict.BOTH_LOSE:
        return _("Both sides lost this game.")
    return _("This game does not count.")
