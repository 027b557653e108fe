"""The one door for secrets: a game as one player may see it.

Templates, mail and exports get a `Picture`, never a model, so they cannot show what it lacks.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from accounts.models import User
from games import rules
from games.countdowns import Countdown, countdown_of
from games.errors import NotPlaying
from games.models import Game, Side, Turn
from games.services import inbox
from games.services.clocks import open_days_of
from games.wording import endings
from games.wording.codes import clue_in_words
from games.wording.sides import side_names


@dataclass(frozen=True)
class PicturedTurn:
    number: int  # Names the turn in forms.
    round: int | None  # None once struck.
    guess: str = field(repr=False)
    clue: rules.Clue | None
    first_given: rules.Clue | None  # Only where a ruling has corrected the clue.
    lost: bool
    counted_by_hand: bool

    @property
    def struck(self) -> bool:
        return self.round is None

    @property
    def cracked(self) -> bool:
        return self.clue is not None and self.clue.bulls == len(self.guess)

    @property
    def needs_explaining(self) -> bool:
        return not (self.round and self.clue) or self.first_given is not None

    @property
    def clue_text(self) -> str:
        return clue_in_words(self.clue) if self.clue else ""


@dataclass(frozen=True)
class Sheet:
    """One side's guesses, and the secret that it hides if the viewer may know it."""

    name: str
    is_team: bool
    moves_first: bool
    rows: list[PicturedTurn]
    secret: str = field(repr=False)
    is_hidden: bool = False  # The other side's sheet, at own pace.
    owes: str = ""
    deadline: datetime | None = None
    can_be_given_time: bool = False  # Its deadline is its clock's, and not a closing date.
    back_on: date | None = None  # Set while the side is on a day off.
    clock: Countdown | None = None  # In a game of minutes.

    @property
    def deadline_stamp(self) -> str:
        """Names the deadline in forms."""
        return str(int(self.deadline.timestamp())) if self.deadline else ""

    @property
    def was_corrected(self) -> bool:
        return any(row.first_given for row in self.standing)

    @property
    def standing(self) -> list[PicturedTurn]:
        return [row for row in self.rows if not row.struck]

    @property
    def has_cracked(self) -> bool:
        return any(row.cracked for row in self.standing)


@dataclass(frozen=True)
class Finish:
    fate: rules.Fate
    ending: rules.Ending
    headline: str
    explanation: str


@dataclass(frozen=True)
class Picture:
    game_id: str
    options: rules.Options
    space: rules.CodeSpace
    mine: Sheet
    theirs: Sheet
    is_running: bool
    awaits_inbox: bool  # Time has run out, unless a reply that is still unread came first.
    is_practice: bool
    is_solo: bool
    is_queued: bool
    is_spokesperson: bool
    can_abort: bool
    turn_number: int
    turns_left: int
    finish: Finish | None

    @property
    def action(self) -> str:
        """What the viewer must do now, if anything."""
        return self.mine.owes if self.is_spokesperson else ""

    @property
    def is_counting_down(self) -> bool:
        return any(sheet.clock and sheet.clock.is_running for sheet in (self.mine, self.theirs))

    @property
    def to_count(self) -> PicturedTurn | None:
        return self.theirs.standing[-1] if self.mine.owes == rules.Action.COUNT else None

    @property
    def round(self) -> int:
        return len(self.mine.standing) + 1


def side_seen_by(viewer: User, game_id: str) -> Side:
    """Read a game, without locking it, for someone who plays in it."""
    with suppress(Game.DoesNotExist):
        if side := Game.objects.read(game_id).side_of(viewer):
            return side
    raise NotPlaying


def picture_of(side: Side, viewer: User, now: datetime) -> Picture:
    game, opponent = side.game, side.opponent
    position = game.position()
    owed = game.owed(position) if game.is_running else {}
    names = side_names(game, viewer)

    def sheet(of: Side) -> Sheet:
        written = sheet_seen_by(side, of, names[of.seat])
        if written.is_hidden:
            return written
        return replace(
            written,
            owes=owed.get(of.place, ""),
            deadline=of.deadline,
            can_be_given_time=of.deadline not in (None, game.closes_at) and not of.counts_minutes,
            clock=countdown_of(of, now),
            back_on=_back_on(of, now),
        )

    return Picture(
        game_id=game.pk,
        options=position.options,
        space=position.space,
        mine=sheet(side),
        theirs=sheet(opponent),
        is_running=game.is_running,
        awaits_inbox=inbox.holds_up(game, now),
        is_practice=game.is_practice,
        is_solo=game.is_solo,
        is_queued=side.is_queued,
        is_spokesperson=side.spokesperson_id == viewer.pk,
        can_abort=game.is_running and game.can_abort,
        turn_number=side.next_turn_number,
        turns_left=position.turns_left(side.place),
        finish=_finish(side, names[opponent.seat]),
    )


def sheet_seen_by(side: Side, of: Side, name: str) -> Sheet:
    """Without its clock, which can take queries to work out."""
    game, moves_first = side.game, of.seat == rules.Seat.FIRST
    is_open = of is side or game.is_over
    if game.own_pace and not is_open:
        return Sheet(name, of.is_team, moves_first, [], "", is_hidden=True)
    rows = _rows(game, of, own=of is side)
    return Sheet(name, of.is_team, moves_first, rows, of.secret if is_open else "")


def _rows(game: Game, side: Side, *, own: bool) -> list[PicturedTurn]:
    rows, rounds = [], 0
    for turn in game.turns:
        if turn.seat == side.seat:
            rounds += not turn.struck_at
            rows.append(
                PicturedTurn(
                    number=turn.number,
                    round=None if turn.struck_at else rounds,
                    guess=turn.guess if own else _fit_to_show(game, turn),
                    clue=turn.clue,
                    first_given=turn.given if turn.correction else None,
                    lost=turn.lost,
                    counted_by_hand=turn.counted_by_id is not None,
                )
            )
    return rows


def _fit_to_show(game: Game, turn: Turn) -> str:
    # A lost turn passes no word list, so it would be four letters of free text between children.
    if turn.lost and game.presets_only and game.variant == rules.Variant.WORDS:
        return "?" * len(turn.guess)
    return turn.guess


def _back_on(side: Side, now: datetime) -> date | None:
    if not (side.runs_out_at and side.owed_since and side.game.turn_days):
        return None
    # Spare most pages a query: a day off would have moved the deadline.
    if side.runs_out_at - side.owed_since <= timedelta(days=side.game.turn_days, minutes=1):
        return None
    calendar = open_days_of(side)
    today = calendar.day_of(now)
    return None if calendar.is_open(today) else calendar.first_open(today)


def _finish(side: Side, opponent: str) -> Finish | None:
    if not (outcome := side.game.outcome):
        return None
    if side.game.is_solo:
        words = endings.solo_ending(outcome, side.game)
        return Finish(outcome.fate_of(side.place), outcome.ending, *words)
    return Finish(
        outcome.fate_of(side.place),
        outcome.ending,
        endings.headline(outcome, side.place),
        endings.explanation(outcome, side.game, side.place, opponent),
    )
