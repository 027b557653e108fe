from functools import cache
from zoneinfo import available_timezones

DEFAULT = "UTC"
REGIONS = (
    "Africa",
    "America",
    "Antarctica",
    "Arctic",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
)


@cache
def _known() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def known_or_default(name: str) -> str:
    return name if name in _known() else DEFAULT


def choices(current: str) -> list[tuple[str, str]]:
    """Places by city, which is what a person types to jump down the list."""
    names = {name for name in _known() if name.split("/")[0] in REGIONS} | {DEFAULT, current}
    return sorted(((name, _label(name)) for name in names), key=lambda choice: choice[1])


def _label(name: str) -> str:
    *region, city = name.replace("_", " ").split("/")
    return f"{city} ({', '.join(reversed(region))})" if region else city
