"""Who plays whom, and who gets a smaller game, unless the teacher changes it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from random import SystemRandom

from games.rules import Variant
from schools.lessons.pairing import arrange, in_any_order
from schools.models import Grouping, Pupil


@dataclass(frozen=True)
class Smaller:
    """A game is of this variant if any of these pupils is in it."""

    variant: Variant
    pupil_ids: Collection[int]


def draw(
    pupils: Collection[Pupil], side_size: int, grouping: Grouping, ability: Mapping[int, float]
) -> list[Pupil]:
    """In order for `pair_up`. Equals fall differently each time."""
    random = SystemRandom()
    shuffled = in_any_order(list(pupils), random)
    if grouping == Grouping.RANDOM:
        return shuffled
    ranked = sorted(shuffled, key=lambda pupil: ability.get(pupil.pk, 0))
    return arrange(ranked, side_size, mixed=grouping == Grouping.MIXED, random=random)
