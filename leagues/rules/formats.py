"""The formats that suit a number of teams and the dates that they have."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from leagues.rules.dividing import fewest_divisions
from leagues.rules.knockout import rounds_needed
from leagues.rules.swiss import most_matchdays

# Four matchdays fill an afternoon, and sixteen teams a hall.
LARGEST_PROPOSED_KNOCKOUT = 16
MOST_MATCHDAYS_IN_A_DAY = 7


class Kind(StrEnum):
    ROUND_ROBIN = auto()
    SWISS = auto()
    KNOCKOUT = auto()


@dataclass(frozen=True)
class Format:
    """A league's first stage, and the knockout that follows it if any team is `going_through`."""

    kind: Kind
    swiss_matchdays: int = 0
    going_through: int = 0
    third_place: bool = False

    @property
    def has_knockout(self) -> bool:
        return self.kind == Kind.KNOCKOUT or self.going_through > 0

    def knockout_rounds(self, teams: int) -> int:
        return rounds_needed(teams if self.kind == Kind.KNOCKOUT else self.going_through)


def propose_formats(
    teams: int, matchdays: int, *, finals_day: bool, cycles: int = 1
) -> list[Format]:
    """Those that fit, best first. `matchdays` is how many the dates hold before any finals day.

    With a finals day and nothing before it, the whole league is played on that day.
    """
    if teams < 2:
        return []
    knockout = Format(Kind.KNOCKOUT)
    if finals_day and not matchdays:
        return [knockout, *_tables(teams, MOST_MATCHDAYS_IN_A_DAY, cycles)]
    # No more than half go through, so that the table matters.
    through = min(LARGEST_PROPOSED_KNOCKOUT, 2 ** max(1, teams.bit_length() - 2))
    tables = _tables(teams, matchdays, cycles)
    if finals_day:
        formats = [replace(each, going_through=through) for each in tables]
        return [*formats, knockout] if teams <= LARGEST_PROPOSED_KNOCKOUT else formats

    # A Swiss stage needs as many matchdays to find its best team as a knockout would.
    spare = matchdays - rounds_needed(teams)
    through = min(through, 2 ** max(1, spare))
    shorter = _tables(teams, matchdays - rounds_needed(through), cycles) if teams > 2 else []
    with_knockout = [replace(each, going_through=through) for each in shorter]
    everyone_meets = fewest_divisions(teams, matchdays=matchdays, cycles=cycles) == 1
    formats = tables + with_knockout if everyone_meets or spare < 1 else with_knockout + tables
    return [*formats, knockout] if spare >= 0 else formats


def _tables(teams: int, matchdays: int, cycles: int) -> list[Format]:
    """Everyone meets if they can. If not, Swiss gives one table where divisions give many."""
    if matchdays < 1:
        return []
    swiss = Format(Kind.SWISS, min(matchdays, most_matchdays(teams)))
    match fewest_divisions(teams, matchdays=matchdays, cycles=cycles):
        case None:
            return [swiss]
        case 1:
            return [Format(Kind.ROUND_ROBIN), swiss] if teams > 3 else [Format(Kind.ROUND_ROBIN)]
        case _:
            return [swiss, Format(Kind.ROUND_ROBIN)]
