"""What teammates do between themselves. Each action holds the game's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from accounts.models import User
from core.errors import Refused, Stale
from games import rules
from games.models import Game, Side
from games.services import lineup
from games.services.pages import refresh_pages
from games.services.transactions import at_the_board
from games.wording.codes import explain_flaw
from leagues.models import Message, Phrase, Suggestion, Vote
from leagues.models.huddle import LONGEST_MESSAGE

SUGGESTIONS_A_TURN = 5
MESSAGES_A_TURN = 50


def why_locked(side: Side) -> str:
    """Empty while the team may confer."""
    if side.may_confer:
        return ""
    if side.game.is_over:
        return _("The huddle is closed, because the game has ended.")
    if not side.game.is_running:
        return _("The huddle is locked while the game is paused.")
    if side.is_queued:
        return _("The huddle opens once your team has finished its earlier game.")
    if side.is_held_back:
        return _("The huddle opens when the clock starts.")
    if side.game.own_pace:
        return _("The huddle is locked, because your team has finished its turns.")
    return _("The huddle is locked during the other team's turn. It opens again on yours.")


def number_in_question(side: Side) -> int:
    """Names what suggestions are for just now: the secret, or the next guess."""
    return side.next_turn_number if side.secret else Suggestion.FOR_SECRET


@sensitive_variables()
def suggest(*, game_id: str, player: User, text: str, number: int, now: datetime) -> Game:
    """Suggesting a code also votes for it, whoever thought of it first."""
    with _conferring(game_id, player, now, number) as side:
        try:
            code = side.game.space.read(text)
        except rules.NotACode as error:
            raise Refused(explain_flaw(error, side.game.space)) from None
        standing = side.suggestions.filter(number=number)
        suggestion = standing.filter(code=code).first()
        if not suggestion and standing.filter(author=player).count() >= SUGGESTIONS_A_TURN:
            message = _("You have made %(most)s suggestions this turn. Vote for one of them.")
            raise Refused(message % {"most": SUGGESTIONS_A_TURN})
        _move_vote(
            suggestion or side.suggestions.create(number=number, code=code, author=player), player
        )
        return side.game


def vote(*, game_id: str, player: User, suggestion_id: int, now: datetime) -> Game:
    with _conferring(game_id, player, now) as side:
        standing = side.suggestions.filter(number=number_in_question(side))
        suggestion = standing.filter(pk=suggestion_id).first()
        if not suggestion:
            raise Stale(_("That suggestion was for an earlier turn, so your vote was not counted."))
        _move_vote(suggestion, player)
        return side.game


@sensitive_variables()
def say(*, game_id: str, player: User, now: datetime, text: str = "", phrase: str = "") -> Game:
    """Send a preset phrase or, with none, free text."""
    with _conferring(game_id, player, now) as side:
        if phrase and phrase not in Phrase.values:
            raise Refused(_("Choose one of the phrases on the page."))
        text = "" if phrase else _checked_text(side, text)
        this_turn = side.messages.filter(author=player, sent_at__gte=side.owed_since or now)
        if this_turn.count() >= MESSAGES_A_TURN:
            message = _("You have sent %(most)s messages this turn. You can send more next turn.")
            raise Refused(message % {"most": MESSAGES_A_TURN})
        Message.objects.create(side=side, author=player, phrase=phrase, text=text, sent_at=now)
        return side.game


def may_take_over(side: Side, now: datetime) -> bool:
    game = side.game
    if game.is_over or not side.is_team:
        return False
    if game.presets_only or not game.turn_days:
        return True
    return side.remind_at is not None and side.remind_at <= now


def take_over(*, game_id: str, player: User, now: datetime) -> Game:
    """Become the spokesperson for the rest of this game."""
    with at_the_board(game_id, player, now) as side:
        if side.game.is_over:
            raise Stale(_("This game has ended."))
        if side.spokesperson_id != player.pk:
            if not may_take_over(side, now):
                raise Refused(_("You can take over once your team's time is running short."))
            lineup.name_spokesperson(side, player)
        return side.game


@contextmanager
def _conferring(
    game_id: str, player: User, now: datetime, number: int | None = None
) -> Iterator[Side]:
    with at_the_board(game_id, player, now) as side:
        if not side.is_team:
            raise Refused(_("Only a team has a huddle."))
        if reason := why_locked(side):
            raise Refused(_("That was not sent. %(reason)s") % {"reason": reason})
        if number not in (None, number_in_question(side)):
            raise Stale(_("That was for an earlier turn. Here is the game as it is now."))
        yield side
        refresh_pages(side)


def _move_vote(suggestion: Suggestion, voter: User) -> None:
    rivals = Suggestion.objects.filter(side_id=suggestion.side_id, number=suggestion.number)
    Vote.objects.filter(suggestion__in=rivals, voter=voter).delete()
    Vote.objects.create(suggestion=suggestion, voter=voter)


def _checked_text(side: Side, typed: str) -> str:
    if side.game.presets_only:
        raise Refused(_("This huddle takes only the phrases on the page. Choose one of those."))
    # PostgreSQL stores no NUL.
    text = " ".join(typed.replace("\0", "").split())
    if not text:
        raise Refused(_("Your message is empty. Type something first."))
    if len(text) > LONGEST_MESSAGE:
        message = _("Your message has %(length)s characters. Shorten it to %(limit)s.")
        raise Refused(message % {"length": len(text), "limit": LONGEST_MESSAGE})
    return text
