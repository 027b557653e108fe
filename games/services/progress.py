"""What follows any change on the board."""

from datetime import datetime

from games import rules
from games.models import Game, Side
from games.services import clocks, endings, notices

MOVE_FIELDS = [*clocks.CLOCK_FIELDS, "version", "next_turn_number", "last_acted_at"]


def carry_on(game: Game, now: datetime, *, actor: Side | None = None) -> None:
    """End the game if the board has a result; otherwise start the clock of whoever is next."""
    position = game.position()
    owed = rules.owed(position)
    if actor:
        actor.last_acted_at = now
    newly_owing = []
    for side in game.sides:
        action = owed.get(side.place)
        if side is actor or side.owes != (action or ""):
            clocks.restart(side, action, now)
            if action:
                newly_owing.append(side)
        elif game.own_pace:
            continue
        side.version += 1
        side.save(update_fields=MOVE_FIELDS)
    notices.tell_turn(newly_owing, now)
    if not owed and (outcome := rules.outcome(position)):
        endings.conclude(game, outcome, now)
