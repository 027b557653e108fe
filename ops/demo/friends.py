"""Two friends: their past games, a game in progress, and a match between their teams."""

from datetime import datetime, timedelta
from random import Random

from django.urls import reverse

from accounts.models import User
from games.rules import Options, Variant
from games.services.pad import write_on_pad
from leagues.huddle import services as huddle
from leagues.models import Team
from leagues.teams import joining
from leagues.teams.services import found_team
from lobby.challenges import services as challenges
from lobby.models import FirstMove
from ops.demo.people import Person, sign_up
from ops.demo.playing import Board, challenge

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def build(now: datetime) -> list[Person]:
    joined = now - 30 * DAY
    maya = sign_up("maya", "plays her friend Theo, and captains the Night Owls", joined)
    theo = sign_up("theo", "Maya's friend, and captain of the Early Birds", joined)
    ines, kofi = (sign_up(name, "a teammate", joined).user for name in ("ines", "kofi"))

    finished = _past_games(maya.user, theo.user, now)
    live = _game_in_progress(maya.user, theo.user, now)
    owls = _team("Night Owls", maya.user, ines, joined)
    birds = _team("Early Birds", theo.user, kofi, joined)
    team_game = _team_match(maya.user, owls, theo.user, birds, now)
    _confer(team_game, maya.user, ines)

    maya.pages = {
        "Her turn, in mid-game": live.path,
        "Her team's huddle": team_game.path,
        "A finished game's review": reverse("games:review", args=[finished.game_id]),
    }
    theo.pages = {"The same game, from his side": live.path, "His record": reverse("lobby:record")}
    return [maya, theo]


def _past_games(maya: User, theo: User, now: datetime) -> Board:
    challenge(theo, maya, ("8361", "2907"), now - 20 * DAY, pace=5 * HOUR).play_out(Random(1))
    words = challenge(
        maya, theo, ("lamb", "fish"), now - 12 * DAY, Options(variant=Variant.WORDS), HOUR
    )
    words.play("rain", "coat", "milk", "lane", "wish", "lamb")
    latest = challenge(maya, theo, ("7140", "5928"), now - 6 * DAY, pace=4 * HOUR)
    latest.play("1234", "1234", "5678", "5678", "5290", "2019", "5398", "7401", "5928", "7104")
    return latest


def _game_in_progress(maya: User, theo: User, now: datetime) -> Board:
    board = challenge(maya, theo, ("3816", "9053"), now - 22 * HOUR, pace=3 * HOUR)
    board.play("1246", "1234", "5789", "5678", "3095", "2816")
    write_on_pad(
        game_id=board.game_id,
        player=maya,
        marks=dict.fromkeys("124678", "out")
        | dict.fromkeys("0359", "in")
        | {"0@1": "not_here", "5@1": "not_here", "9@4": "not_here"},
        notes="It has 0, 3, 5 and 9. Only the order to go!",
        now=board.now,
    )
    return board


def _team(name: str, captain: User, teammate: User, now: datetime) -> Team:
    team = found_team(founder=captain, name=name, now=now)
    joining.invite(team=team, captain=captain, username=teammate.username, now=now)
    joining.join(team=team, player=teammate, now=now)
    return team


def _team_match(maya: User, owls: Team, theo: User, birds: Team, now: datetime) -> Board:
    start = now - 9 * HOUR
    offer = challenges.make_team_challenge(
        captain=maya,
        team=owls,
        invited_team=birds,
        options=Options(),
        game_count=3,
        first_move=FirstMove.ME,
        now=start,
    )
    board = Board(challenges.accept(token=offer.token, player=theo, now=start).pk, start, HOUR)
    board.lock_secrets("6482", "7319")
    board.play("1234", "9876", "5678", "5432")
    return board


def _confer(board: Board, maya: User, ines: User) -> None:
    board.pace = timedelta(minutes=10)
    number = huddle.number_in_question(board.mover)
    for player, code, text in (
        (ines, "9317", "Two from 1234 and one from 5678, so the last is 9 or 0."),
        (maya, "3150", "Good spot. Shall we try the 0 first?"),
    ):
        huddle.say(game_id=board.game_id, player=player, text=text, now=board.later())
        huddle.suggest(
            game_id=board.game_id, player=player, text=code, number=number, now=board.now
        )
