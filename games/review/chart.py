"""Where things go on the chart of codes left, in the units of its SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log

from games.wording.deductions import grouped

LEFT, RIGHT, TOP, BOTTOM = 26, 300, 22, 130
MOST_LABELS = 9


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    turn: int  # 0 is the start.
    count: str
    is_labelled: bool
    is_marked: bool


def plot(counts: Sequence[int], marked: Sequence[bool]) -> list[Point]:
    """The scale is logarithmic, so halving the codes is the same drop anywhere."""
    last = len(counts) - 1
    every = ceil(len(counts) / MOST_LABELS)
    return [
        Point(
            x=round(LEFT + (RIGHT - LEFT) * turn / max(last, 1)),
            y=round(BOTTOM - (BOTTOM - TOP) * log(count + 1) / log(counts[0] + 1)),
            turn=turn,
            count=grouped(count),
            is_labelled=turn == last or (turn % every == 0 and last - turn >= every),
            is_marked=is_marked,
        )
        for turn, (count, is_marked) in enumerate(zip(counts, marked, strict=True))
    ]
