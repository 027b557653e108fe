from datetime import datetime

import pytest
from django.utils import timezone

from notifications.times import moment_in_words


@pytest.mark.parametrize(
    ("moment", "words"),
    [
        ("2027-01-01 04:59Z", "Thu 31 Dec, 23:59 (America/New York)"),
        ("2027-01-01 05:00Z", "Thu 31 Dec, midnight (America/New York)"),
        ("2027-01-01 05:01Z", "Fri 1 Jan, 00:01 (America/New York)"),
    ],
)
def test_midnight_belongs_to_the_day_that_it_ends(moment, words):
    with timezone.override("America/New_York"):
        assert moment_in_words(datetime.fromisoformat(moment)) == words
