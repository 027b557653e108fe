"""A side's clock: starting it, stopping it and giving it more time."""

from datetime import date, datetime, timedelta

from django.db.models import QuerySet

from compiled_sql import compiled
from games import rules
from games.models import AwayDay, Member, Side
from games.rules.deadlines import DAY
from games.services.pages import refresh_pages
from notifications import outbox

SHARE_BEFORE_REMINDER = 0.75

CLOCK_FIELDS = [
    "owes",
    "owed_since",
    "clock_number",
    "extra_time",
    "mail_delay",
    "deadline",
    "remind_at",
    "reminded",
    "kept_waiting",
]


def open_days_of(side: Side) -> rules.OpenDays:
    """The game's calendar if it has one; otherwise the days when the whole side is not away."""
    if side.game.calendar:
        return side.game.calendar.open_days()
    players = side.players
    if not players:
        return rules.OpenDays()
    away = _away_days(side.pk)
    days_off = frozenset(day for day in away if away.count(day) == len(players))
    return rules.OpenDays(players[0].zone, days_off=days_off)


@compiled
def _away_days(side_id: int) -> QuerySet[AwayDay, date]:
    players = Member.objects.filter(side=side_id, left_at=None).values("user")
    return AwayDay.objects.filter(user__in=players).values_list("day", flat=True)


def restart(side: Side, action: rules.Action | None, now: datetime) -> None:
    """Close the side's clock, and start a new one if it owes an action. The caller saves."""
    side.kept_waiting = time_kept_waiting(side, now)
    side.owes = action or ""
    side.owed_since = now if action else None
    side.clock_number += 1
    side.extra_time = side.mail_delay = timedelta()
    side.reminded = False
    set_deadline(side)


def time_kept_waiting(side: Side, now: datetime) -> timedelta:
    """All the open time for which this side has owed an action. Kept for games on a calendar."""
    game = side.game
    waited: timedelta = side.kept_waiting
    if side.owed_since and game.calendar:
        until = game.stopped_at or now
        waited += rules.open_time(side.owed_since, until, game.calendar.open_days())
    return waited


def set_deadline(side: Side) -> None:
    """Work out the deadline and the reminder afresh. The caller saves."""
    game = side.game
    if not (side.owed_since and game.turn_days and game.is_running):
        side.deadline = side.remind_at = None
        return
    calendar = open_days_of(side)
    allowance = game.turn_days * DAY
    given_back = side.extra_time + side.mail_delay
    side.deadline = rules.deadline(side.owed_since, allowance + given_back, calendar)
    side.remind_at = rules.deadline(
        side.owed_since, allowance * SHARE_BEFORE_REMINDER + given_back, calendar
    )


def extend(side: Side, by: timedelta) -> None:
    _keep_promised_deadline(side)
    side.extra_time += by
    set_deadline(side)
    save(side)


def follow_calendar_change(side: Side, now: datetime) -> None:
    """Recompute a running deadline. One that moves closer still leaves time to act in."""
    before = side.deadline
    if not before:
        return
    # A player edits their own away days, so a whole day's grace would be theirs for the taking.
    grace = DAY if side.game.calendar else timedelta(hours=1)
    _set_deadline_no_sooner_than(side, min(before, rules.deadline(now, grace, open_days_of(side))))
    if side.deadline != before:
        save(side)


def give_back_mail_delay(side: Side, now: datetime) -> None:
    """The clock stands still for as long as our own mail server holds up the turn mail."""
    if side.deadline and (delay := outbox.time_held_up(side.mail_key, now=now)) > side.mail_delay:
        _keep_promised_deadline(side)
        side.mail_delay = delay
        set_deadline(side)
        save(side)


def save(side: Side) -> None:
    """Store the clock, and refresh both pages, since each shows the other's deadline."""
    side.save(update_fields=CLOCK_FIELDS)
    refresh_pages(*side.game.sides)


def _keep_promised_deadline(side: Side) -> None:
    """Away days follow a player to a new time zone, which must not eat into time given to them."""
    if side.deadline and not side.game.calendar:
        _set_deadline_no_sooner_than(side, side.deadline)


def _set_deadline_no_sooner_than(side: Side, earliest: datetime) -> None:
    set_deadline(side)
    if side.deadline and side.deadline < earliest:
        side.extra_time += rules.open_time(side.deadline, earliest, open_days_of(side))
        set_deadline(side)
