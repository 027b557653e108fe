"""The daily digest: at most one for each day of the reader's own calendar."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext as _

from notifications import hooks, letters, outbox
from notifications.hooks import DigestItem
from notifications.housekeeping import KEEP_MAIL_FOR
from notifications.letters import Letter
from notifications.models import Mode, OutgoingMail, Preference, Status
from notifications.preferences import preference_for

KIND = "digest"
DAY = timedelta(days=1)
TOO_LATE = timedelta(hours=20)  # The next one is near, and two so close together would nag.
RECHECK = timedelta(hours=1)  # The reader may have moved to another time zone.
READERS_PER_RUN = 500
MOST_ITEMS = 50


def digest_time(day: date, hour: int, zone: ZoneInfo) -> datetime:
    """An hour that the clocks skip falls just after the jump; one they repeat, the first time."""
    return datetime.combine(day, time(hour), zone).astimezone(UTC)


def queue_due(now: datetime) -> None:
    """Queue each reader's latest digest. Its key names the day, so a second run adds nothing."""
    to_check = Preference.objects.filter(
        Q(next_digest_check_at=None) | Q(next_digest_check_at__lte=now), mode=Mode.DIGEST
    )
    if not to_check.exists():
        return
    with transaction.atomic():
        locked = to_check.select_related("user").select_for_update(skip_locked=True, of=["self"])
        preferences = list(locked[:READERS_PER_RUN])
        notices = []
        for preference in preferences:
            user, hour = preference.user, preference.digest_hour
            day = now.astimezone(user.zone).date()
            if digest_time(day, hour, user.zone) > now:
                day -= DAY
            due, following = (digest_time(each, hour, user.zone) for each in (day, day + DAY))
            if due >= (preference.digest_chosen_at or due):
                key = f"{KIND}:{user.pk}:{day}"
                notices.append(outbox.Notice(KIND, key, user, {"for": due.isoformat()}))
            preference.next_digest_check_at = min(following, now + RECHECK)
        outbox.enqueue(notices, now=now)
        Preference.objects.bulk_update(preferences, ["next_digest_check_at"])


def compose(mail: OutgoingMail, now: datetime) -> Letter | None:
    if mail.user is None or now - datetime.fromisoformat(mail.payload["for"]) > TOO_LATE:
        return None
    preference = preference_for(mail.user)
    if preference.mode != Mode.DIGEST:
        return None
    since = _news_since(preference, now)
    items = [
        item
        for source in hooks.digest_items
        for item in source(mail.user, now)
        if item.happened_at is None or item.happened_at > since
    ]
    if not items:
        return None
    items.sort(key=_urgency)
    context = {"items": items[:MOST_ITEMS], "more": len(items[MOST_ITEMS:])}
    return letters.write(
        "notifications/mail/digest", context, subject=_("Your Bulls and Cows games today")
    )


def _news_since(preference: Preference, now: datetime) -> datetime:
    digests = OutgoingMail.objects.filter(user_id=preference.pk, kind=KIND, status=Status.SENT)
    previous = digests.aggregate(at=Max("finished_at"))["at"]
    known: list[datetime] = [at for at in (previous, preference.digest_chosen_at) if at]
    # Beyond this, the record of an earlier digest may have been pruned.
    return max(*known, now - KEEP_MAIL_FOR) if known else now - DAY


def _urgency(item: DigestItem) -> tuple[int, float]:
    """Deadlines, soonest first; then what waits without a clock; then news, latest first."""
    if item.due:
        return 0, item.due.timestamp()
    if item.happened_at:
        return 2, -item.happened_at.timestamp()
    return 1, 0
