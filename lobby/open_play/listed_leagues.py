"""The leagues that Play someone shows."""

from django.db.models import Count, Exists, OuterRef, QuerySet

from accounts.models import User
from leagues.models import Entry, League
from leagues.models.league import MOST_ENTRIES
from lobby.models import Block


def leagues_open_to(player: User) -> QuerySet[League]:
    """Those that are taking entries and have someone to run them, the newest first."""
    organisers = User.objects.filter(organisations=OuterRef("organisation"))
    unwelcome = organisers.filter(Exists(Block.objects.between(player, OuterRef("pk"))))
    return (
        League.objects.filter(is_listed=True, join_token__isnull=False)
        .exclude(state=League.State.CLOSED)
        .filter(Exists(organisers.filter(is_active=True)), ~Exists(unwelcome))
        .annotate(
            entry_count=Count("entries"),
            has_entered=Exists(Entry.objects.of(player).filter(league=OuterRef("pk"))),
        )
        .filter(entry_count__lt=MOST_ENTRIES)
        .order_by("-created_at")
    )
