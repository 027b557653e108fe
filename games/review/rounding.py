"""Halves go up, as at school and in templates. Python's `round` would make 62.5 into 62."""

from math import floor

from django.template.defaultfilters import floatformat


def whole(figure: float) -> int:
    return floor(figure + 0.5)


def about(figure: float) -> str:
    """With one decimal place below ten."""
    return floatformat(figure, "1g" if figure < 9.95 else "0g")
