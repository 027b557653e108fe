"""A player's record, worked out from the current results."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from django.db.models import Count, Exists, OuterRef, Subquery
from django.db.models.functions import Length

from accounts.models import User
from accounts.names import names_seen_by
from games.models import Side, Turn
from games.models.game import KEEPER
from games.rules import Fate, Variant


@dataclass
class ResultCounts:
    fates: Counter[Fate] = field(default_factory=Counter)
    cracks: list[int] = field(default_factory=list)

    def add(self, fate: Fate, turns_to_crack: int | None) -> None:
        self.fates[fate] += 1
        if turns_to_crack:
            self.cracks.append(turns_to_crack)

    @property
    def played(self) -> int:
        return self.fates.total()

    @property
    def won(self) -> int:
        return self.fates[Fate.WON]

    @property
    def drawn(self) -> int:
        return self.fates[Fate.DRAWN]

    @property
    def lost(self) -> int:
        return self.fates[Fate.LOST]

    @property
    def average_guesses(self) -> float | None:
        """Over the classic games that were cracked: a resignation or a smaller game is quicker."""
        return fmean(self.cracks) if self.cracks else None


@dataclass(frozen=True)
class Rivalry:
    name: str
    player: User | None  # None for a team.
    tally: ResultCounts


@dataclass(frozen=True)
class Record:
    people: ResultCounts
    practice: ResultCounts
    rivalries: list[Rivalry]


def record_of(player: User) -> Record:
    finished = Side.objects.played_by(player).filter(game__result__isnull=False)
    turns = Turn.objects.filter(game=OuterRef("game"), seat=OuterRef("seat"))  # Struck ones too.
    # django-stubs loses annotations on a queryset class of our own.
    sides: Iterable[Any] = finished.select_related("game__result").annotate(
        turn_count=Subquery(turns.values("seat").annotate(count=Count("pk")).values("count")),
        cracked=Exists(turns.filter(bulls=Length("guess"), struck_at=None)),
    )
    others = Side.objects.filter(game__in=finished.values("game")).exclude(pk__in=finished)
    opponents = {side.game_id: side for side in others.select_related("spokesperson")}

    people, practice = ResultCounts(), ResultCounts()
    against: dict[User | str, ResultCounts] = defaultdict(ResultCounts)
    for side in sides:
        opponent = opponents.get(side.game_id)
        fate = side.game.outcome.fate_of(side.place)
        if not opponent or opponent.computer_level == KEEPER or fate == Fate.NO_RESULT:
            continue
        rival = opponent.team_name or opponent.spokesperson
        is_classic_crack = side.cracked and side.game.variant == Variant.CLASSIC
        for tally in (people, against[rival]) if rival else (practice,):
            tally.add(fate, side.turn_count if is_classic_crack else None)
    return Record(people, practice, _rivalries(against, player))


def _rivalries(against: dict[User | str, ResultCounts], player: User) -> list[Rivalry]:
    names = names_seen_by(player, [rival for rival in against if isinstance(rival, User)])
    rivalries = [
        Rivalry(names[rival.pk], rival, tally)
        if isinstance(rival, User)
        else Rivalry(rival, None, tally)
        for rival, tally in against.items()
    ]
    return sorted(rivalries, key=lambda rivalry: (-rivalry.tally.played, rivalry.name.lower()))
