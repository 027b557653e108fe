"""Where games reaches up. Upper apps add their functions at start-up.

Those that take the time are called inside the transaction that holds the game's lock.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Literal, TypedDict

from django.http import QueryDict

from accounts.models import User
from core.hooks import OrderedHook
from games.models import Calendar, Game, Side
from games.rules import Outcome

Slot = Literal[
    "top",  # Under the status, at full width: a notice or a card.
    "move",  # Above the keypad, in its card. On a phone it takes its room from the clues.
    "code_buttons",  # Beside the button that sends a secret or a guess, in its form.
    "beside",  # After the pad, and above the other side's sheet: a card.
    "ending",  # Among the buttons under the result.
    "actions",  # In the list that holds "Resign": a <details> with an id and a form.
    "clue_received",  # This and the next are under each turn: a short <details> with an id.
    "clue_given",
]


@dataclass(frozen=True)
class Part:
    """A fragment for the turn page. It is rendered with the page's context and itself as `part`.

    The two clue slots are rendered once for each turn, as `row`. `context` must hold no secret.
    """

    slot: Slot
    template: str
    context: Mapping[str, Any]


@dataclass(frozen=True)
class CalendarEdit:
    time_zone: str | None
    weekdays_added: set[int]
    weekdays_dropped: set[int]
    closed: Collection[date]
    reopened: Collection[date]


class Actor(TypedDict):
    game_id: str
    player: User
    now: datetime


# The forms in those parts, by the name that they post as `form` to the turn page's own URL. On a
# URL of their own, a refusal without JavaScript would show a board whose forms post elsewhere.
page_forms: dict[str, Callable[[QueryDict, Actor], Game]] = {}

# (the viewer's side, the viewer) -> parts. Runs for every page: make no query without cause.
# The parts in one slot appear in this order.
page_parts = OrderedHook[Callable[[Side, User], Iterable[Part]]](
    "rematch",
    "strangers",
    "match",
    "huddle",
    "league",
    "cases",
    "homework",
    "practice",
    "lesson",
    "review",
)

# (game, outcome, now) -> whether to hold this result, until `endings.release_held_result`.
hold_result: list[Callable[[Game, Outcome, datetime], bool]] = []

# (game, now), when a result becomes final and again whenever a ruling supersedes it.
# Cases come first, so that nothing else sees a finished game with an open dispute.
result_is_final = OrderedHook[Callable[[Game, datetime], None]](
    "cases", "match", "lesson", "review", "ratings"
)

# (the side, now), on every move, while its clock is still as it was. Make no query without cause.
side_acted: list[Callable[[Side, datetime], None]] = []

# (game, now), when a side has finished its turns at own pace and the other has not.
side_finished: list[Callable[[Game, datetime], None]] = []

# (the replay, now), once it exists. `replay.follows` is the game that it takes the place of.
replay_started: list[Callable[[Game, datetime], None]] = []

# (when a worker last ran, now), in no transaction, before any deadline is enforced again. Two
# workers may both call it for one outage.
site_was_down: list[Callable[[datetime, datetime], None]] = []

# (the reader's side in a finished game) -> sentences to follow its result in mail.
result_notes: list[Callable[[Side], Iterable[str]]] = []

# (a side that plays the computer, the step from `practice.hints`), in no transaction.
hint_taken: list[Callable[[Side, int], None]] = []

# (a player) -> the words that their practice games must leave out.
blocked_words: list[Callable[[User], Iterable[str]]] = []

# (calendar), before an edit takes any lock, to lock all that `calendar_edited` will change.
calendar_followers: list[Callable[[Calendar], None]] = []

# (calendar, what changed, now), once its own games have followed.
calendar_edited: list[Callable[[Calendar, CalendarEdit, datetime], None]] = []

# (a team's side) -> what mail must call it, if not by its name.
team_names_in_mail: list[Callable[[Side], str | None]] = []
