from math import ceil

import pytest

from leagues.rules.dividing import fewest_divisions
from leagues.rules.formats import Format, Kind, propose_formats
from leagues.rules.pairings import matchdays_needed


@pytest.mark.parametrize(
    ("teams", "weeks", "finals_day", "expected"),
    [
        (91, 6, True, Format(Kind.SWISS, 6, going_through=16)),
        (91, 6, False, Format(Kind.SWISS, 6)),
        (45, 10, False, Format(Kind.SWISS, 6, going_through=16)),
        (8, 10, False, Format(Kind.ROUND_ROBIN)),
        (8, 10, True, Format(Kind.ROUND_ROBIN, going_through=4)),
        (4, 0, True, Format(Kind.KNOCKOUT)),
    ],
)
def test_the_proposal(teams, weeks, finals_day, expected):
    assert propose_formats(teams, weeks, finals_day=finals_day)[0] == expected


@pytest.mark.parametrize("finals_day", [False, True])
def test_every_alternative_fits_the_dates_and_the_teams(finals_day):
    for teams in [*range(2, 35), 91, 200]:
        for weeks in range(1, 14):
            formats = propose_formats(teams, weeks, finals_day=finals_day)
            assert len(set(formats)) == len(formats) > 0
            for each in formats:
                room = weeks - (0 if finals_day else each.knockout_rounds(teams))
                needed = each.swiss_matchdays
                if each.kind == Kind.ROUND_ROBIN:
                    divisions = fewest_divisions(teams, matchdays=room, cycles=1)
                    needed = matchdays_needed(ceil(teams / divisions))
                assert needed <= room
                assert 2 * each.swiss_matchdays <= teams >= each.going_through
                assert each.has_knockout or not finals_day
