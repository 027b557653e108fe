"""Games at the rarer moments that add something to the turn page."""

from datetime import datetime, timedelta

from accounts.models import User
from disputes.models import Preset
from disputes.rules import Decision
from disputes.services import between_players, opening, refereeing
from disputes.services.texts import Words
from games.rules import Clue, Options
from ops.demo.people import sign_up
from ops.demo.playing import Board, challenge
from tools.drills.crawl import Visitor

NOTHING = Clue(bulls=0, cows=0)


def unlucky_player(referee: User, now: datetime) -> Visitor:
    player, rival = (sign_up(name, "", now).user for name in ("quinn", "rhys"))

    def start(options: Options) -> Board:
        return challenge(player, rival, ("8605", "4271"), now - timedelta(hours=1), options)

    impossible = start(Options(by_hand=True))
    for text in ("1234", "5678"):
        impossible.guess(impossible.mover, text, counted_as=NOTHING)
        impossible.play(text)

    forgiven = start(Options(by_hand=True, casual=True))
    forgiven.guess(forgiven.mover, "1234", counted_as=NOTHING)
    between_players.own_up(game_id=forgiven.game_id, player=rival, number=1, now=forgiven.later())
    forgiven.play("1234")

    drawn = start(Options(replay_draws=True))
    drawn.play("4271", "8605")

    replayed = start(Options(by_hand=True))
    replayed.guess(replayed.mover, "1234", counted_as=NOTHING)
    words = Words(Preset.DOES_NOT_FIT, "")
    game = opening.question(game_id=replayed.game_id, player=player, number=1, words=words, now=now)
    case = game.cases.get()
    refereeing.rule(
        case_id=case.pk, referee=referee, decision=Decision.REPLAY, reason="To be fair.", now=now
    )
    return Visitor("unlucky-player", player)
