"""Where things go on the chart of a rating, in the units of its SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

LEFT, RIGHT, TOP, BOTTOM = 40, 310, 10, 120
STEP = 25  # The scale's ends are multiples of this, so a wobble of a few points looks small.


@dataclass(frozen=True)
class Chart:
    points: list[tuple[int, int]]
    scale: list[tuple[int, int]]  # (a rating, its y)


def plot(ratings: Sequence[int]) -> Chart:
    """Of two ratings or more."""
    low, high = STEP * floor((min(ratings) - 1) / STEP), STEP * ceil((max(ratings) + 1) / STEP)
    if (high - low) % (2 * STEP):
        high += STEP

    def y(rating: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low))

    across = (RIGHT - LEFT) / (len(ratings) - 1)
    return Chart(
        points=[(round(LEFT + across * n), y(rating)) for n, rating in enumerate(ratings)],
        scale=[(rating, y(rating)) for rating in (low, (low + high) // 2, high)],
    )
