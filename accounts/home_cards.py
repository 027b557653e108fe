"""How an app puts a card on a person's home page.

Register in `AppConfig.ready`: `home_cards.add("homework", Role.PUPIL, set_work_card)`. Only people
with that role are asked about, so the card costs nobody else a query. It is drawn inside the live
region: announce `accounts.topics.affairs_of` its reader whenever it changes.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from accounts.models import User
from accounts.roles import Role
from core.hooks import OrderedHook


@dataclass(frozen=True)
class Card:
    template: str  # One `<section class="card" id="…">`, usually with a `ul.rows.links`.
    context: Mapping[str, Any]
    # Something to do now. It goes above their games, and no pastime is offered beside it.
    is_waiting: bool = True
    until: datetime | None = None  # When time alone will change it.


FindCard = Callable[[User, datetime], Card | None]

# What is happening in the room comes first, then what has a date, then what is always there.
_sources = OrderedHook[tuple[Role, FindCard]](
    "lesson", "homework", "classmates", "leagues", "classes"
)


def add(step: str, role: Role, find: FindCard) -> None:
    _sources.add(step, (role, find))


def cards_for(user: User, roles: Collection[Role], now: datetime) -> list[Card]:
    finders = dict.fromkeys(find for role, find in _sources if role in roles)  # Each only once.
    return [card for find in finders if (card := find(user, now))]
