"""The two friends play the picture game, counting by hand."""

from datetime import datetime, timedelta

from games.rules import Options, Variant
from ops.demo.people import Person
from ops.demo.playing import challenge


def add_to(people: list[Person], now: datetime) -> None:
    maya, theo, *_ = people
    options = Options(variant=Variant.THREE_PICTURES, by_hand=True)
    secrets = ("duck boat frog", "carrot frog apple")
    board = challenge(theo.user, maya.user, secrets, now - timedelta(hours=2), options)
    board.play("apple boat carrot", "apple carrot elephant")
    theo.pages["A game of pictures, played by tapping"] = board.path
