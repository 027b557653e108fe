from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo


def day_in(zone: ZoneInfo, now: datetime) -> date:
    return now.astimezone(zone).date()


def end_of(day: date, zone: ZoneInfo) -> datetime:
    """In UTC, because Python compares and subtracts two times of one zone by the wall clock."""
    return datetime.combine(day + timedelta(days=1), time.min, zone).astimezone(UTC)
