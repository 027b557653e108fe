"""What follows any change on the board."""

from datetime import datetime

from games import hooks, rules
from games.models import Game, Side
from games.services import clocks, endings, notices
from games.services.pages import refresh_pages


def carry_on(game: Game, now: datetime, *, actor: Side | None = None) -> None:
    """End the game if the board has a result; otherwise start the clock of whoever is next."""
    position = game.position()
    owed = game.owed(position)
    newly_owing, affected = [], []
    for side in game.sides:
        action = owed.get(side.place)
        before = {name: getattr(side, name) for name in clocks.CLOCK_FIELDS}
        if side is actor:
            for follower in hooks.side_acted:
                follower(side, now)
            side.last_acted_at = now
        if side is actor or side.owes != (action or ""):
            clocks.restart(side, action, now)
            if action:
                newly_owing.append(side)
        elif game.own_pace:
            continue
        changed = [name for name, value in before.items() if getattr(side, name) != value]
        if side is actor:
            changed += ["last_acted_at", "next_turn_number"]
        side.save(update_fields=changed)
        affected.append(side)
    refresh_pages(*affected)
    notices.tell_turn(newly_owing, now)
    if not owed and (outcome := rules.outcome(position)):
        endings.conclude(game, outcome, now)
    elif game.own_pace and actor and not position.turns_left(actor.place):
        for listener in hooks.side_finished:
            listener(game, now)


def queue(side: Side, is_queued: bool, now: datetime) -> None:
    """A queued side owes nothing, and has no clock."""
    if side.is_queued != is_queued:
        side.is_queued = is_queued
        side.save(update_fields=["is_queued"])
        carry_on(side.game, now)
