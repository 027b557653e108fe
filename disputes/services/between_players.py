"""What players can settle between themselves, with no referee."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from disputes import clues, reasons
from disputes.models import Authority, Case, Kind, Rewind
from disputes.rules import Decision
from disputes.services.opening import speaking_up
from disputes.services.settling import settle
from games.models import Game, Side
from games.rules import Action
from games.services.transactions import speaking


def own_up(*, game_id: str, player: User, number: int | None, now: datetime) -> Game:
    """Admit a miscount of one of the other side's turns or, with no number, of any of them."""
    with speaking_up(game_id, player, now) as side:
        game = side.game
        if game.is_over:
            raise Stale(_("This game has ended, so its clues cannot be changed."))
        named = [turn for turn in clues.hand_counts(side.opponent) if number in (None, turn.number)]
        if not named:
            raise Stale(_("That clue is settled already. Here is the game as it is now."))
        wrong = [turn for turn in named if clues.is_miscounted(game, turn)]
        if not wrong:
            raise Refused(_("Thank you for checking. You counted right, so nothing changes."))
        case = game.cases.open().disputes().first()
        if not case:
            case = Case.objects.create(
                game=game,
                kind=Kind.OWNING_UP,
                organisation_id=game.organisation_id,
                seat=side.seat,
                opened_by=player,
                opened_at=now,
                has_miscount=True,
            )
            case.clues.add(*wrong)
        settle(
            case,
            Decision.STANDARD,
            authority=Authority.OWNING_UP,
            by=player,
            reason=reasons.owned_up(),
            now=now,
            admitted=wrong,
        )
        return game


def choose_replay(*, game_id: str, player: User, number: int, now: datetime) -> Game:
    """Swap the guess with this number for a whole new game, which is returned."""
    with speaking(game_id, player, now) as side:
        offer = replay_on_offer(side)
        if not offer or number != side.next_turn_number:
            raise Stale(_("You cannot start this game again now. Here is the game as it is."))
        settle(
            side.game.cases.get(pk=offer.ruling.case_id),
            Decision.REPLAY,
            authority=Authority.CASUAL_CHOICE,
            by=player,
            reason=reasons.chose_replay(),
            now=now,
        )
        return side.game.follower


def replay_on_offer(side: Side) -> Rewind | None:
    """In a casual game, the ruling that lets this side start again instead of guessing."""
    game = side.game
    if not (game.casual and game.is_running and side.owes == Action.GUESS):
        return None
    return Rewind.objects.filter(
        ruling__case__game=game, seat=side.seat, next_turn_number=side.next_turn_number
    ).first()
