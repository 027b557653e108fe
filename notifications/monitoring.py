"""Whether mail is flowing, and telling the operator when it is not."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from django.contrib.auth import get_user_model
from django.db.models import Min, Q
from django.utils.translation import gettext as _

from notifications import letters, outbox
from notifications.letters import Letter
from notifications.models import Fault, OutgoingMail, Pulse

ALERT_KIND = "mail_trouble"
WORKER = "worker"
WORKER_MISSED_AFTER = timedelta(minutes=2)
BLIP = timedelta(minutes=10)  # A server that is away for less than this needs nobody.


@dataclass(frozen=True)
class Trouble:
    count: int
    fault: str
    detail: str


def beat(now: datetime) -> None:
    Pulse.objects.bulk_create(
        [Pulse(WORKER, now)], update_conflicts=True, unique_fields=["name"], update_fields=["at"]
    )


def last_beat() -> datetime | None:
    return Pulse.objects.filter(name=WORKER).values_list("at", flat=True).first()


def worker_is_missing(beat_at: datetime | None, now: datetime) -> bool:
    return beat_at is None or now - beat_at > WORKER_MISSED_AFTER


def oldest_due(now: datetime) -> datetime | None:
    """When the longest-waiting mail fell due. A reader's full mailbox is not our delay."""
    late = OutgoingMail.objects.waiting().filter(due_at__lte=now).exclude(fault=Fault.MAILBOX)
    oldest: datetime | None = late.aggregate(at=Min("due_at"))["at"]
    return oldest


def trouble(now: datetime) -> Trouble | None:
    """A fault of ours that is holding up mail, and needs a person."""
    held = OutgoingMail.objects.held_up().exclude(kind=ALERT_KIND)
    serious = held.filter(~Q(fault=Fault.SERVER_DOWN) | Q(held_since__lte=now - BLIP))
    first = serious.order_by("held_since").first()
    return Trouble(held.count(), first.get_fault_display(), first.detail) if first else None


def alert_operators(now: datetime) -> None:
    """Once a day at most. If the server refuses this too, it arrives when mail flows again."""
    if found := trouble(now):
        operators = get_user_model().objects.filter(is_superuser=True)
        alerts = [
            outbox.Notice(ALERT_KIND, f"{ALERT_KIND}:{user.pk}:{now.date()}", user, asdict(found))
            for user in operators
        ]
        outbox.enqueue(alerts, now=now)


def compose_alert(mail: OutgoingMail, now: datetime) -> Letter | None:
    if now - mail.created_at > timedelta(days=1):
        return None  # Trouble that lasted this long has raised a newer alert.
    context = {"trouble": mail.payload, "noticed_at": mail.created_at}
    return letters.write(
        "notifications/mail/trouble", context, subject=_("Bulls and Cows had trouble sending mail")
    )
