from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine

from puzzles.models import DailySecret
from tests.puzzles.daily.helpers import SECRETS


@pytest.fixture
def clock(db):
    """Noon on 10 June 2027, with known secrets from the 9th on."""
    DailySecret.objects.bulk_create(
        DailySecret(date(2027, 6, 9) + timedelta(days=n), code) for n, code in enumerate(SECRETS)
    )
    with time_machine.travel(datetime(2027, 6, 10, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller
