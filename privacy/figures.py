"""Every period that the notice and the pack state, read from the code that applies it."""

from datetime import timedelta

from django.conf import settings
from django.utils.formats import time_format
from django.utils.translation import ngettext

from accounts import expiry, idle
from notifications import housekeeping
from ops.backups import pruning
from presses import ledger
from puzzles.daily import players as daily
from schools.cards import qr_codes, sessions
from schools.leagues import guest_schools
from schools.models import Retention
from schools.retention import schedule
from schools.staff import services as staff


def figures(retention: Retention) -> dict[str, str]:
    spans = {
        "warning": schedule.WARNING_LASTS,
        "kept_sign_in": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "unconfirmed": expiry.UNCONFIRMED_LASTS,
        "idle": idle.LONGEST_IDLE,
        "watching": idle.LONGEST_WATCH,
        "late_sign_in": sessions.SHORTEST_SIGN_IN,
        "mail": housekeeping.KEEP_MAIL_FOR,
        "automatic_backups": pruning.AUTOMATIC_ONES_LAST,
        "daily_visitors": daily.VISITORS_KEPT_FOR,
        "daily_history": daily.VISITORS_HISTORY,
        "presses": ledger.REMEMBERED_FOR,
        "wrong_pictures": qr_codes.WRONG_PICTURES.period,
        "teacher_invitation": staff.INVITATION_LASTS,
        "league_invitation": guest_schools.KEPT_AFTER_EXPIRY,
    }
    return {name: in_words(span) for name, span in spans.items()} | {
        "leavers": retention.get_leavers_days_display(),
        "unused": retention.get_unused_days_display(),
        "home_time": time_format(sessions.SCHOOL_DAY_ENDS, "H:i"),
    }


def in_words(span: timedelta) -> str:
    """In the largest unit that gives it exactly. `timesince` would round."""
    seconds = int(span.total_seconds())
    (days, odd_hours), (hours, odd_minutes) = divmod(seconds, 86_400), divmod(seconds, 3600)
    minutes, odd_seconds = divmod(seconds, 60)
    if not odd_hours:
        return ngettext("%d day", "%d days", days) % days
    if not odd_minutes:
        return ngettext("%d hour", "%d hours", hours) % hours
    if not odd_seconds:
        return ngettext("%d minute", "%d minutes", minutes) % minutes
    return ngettext("%d second", "%d seconds", seconds) % seconds
