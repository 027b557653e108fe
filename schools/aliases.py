"""Friendly names for pupils and teams. No pairing of these words is a taunt."""

from random import Random


def _words(text: str) -> list[str]:
    return text.split()


ADJECTIVES = _words("""
    Able Arctic Azure Bold Brave Breezy Bright Calm Cheery Clever Copper Coral Cosmic Crystal
    Curious Daring Eager Emerald Fair Fearless Friendly Gentle Grand Happy Honest Indigo Jolly
    Keen Kind Lively Loyal Lucky Lunar Magic Merry Mighty Nimble Noble Patient Plucky Proud Quick
    Royal Scarlet Silver Solar Speedy Starry Steady Sunny Swift
""")
ANIMALS = _words("""
    Alpaca Antelope Badger Bear Bison Condor Crane Deer Dolphin Dove Dragon Eagle Elk Falcon Finch
    Firefly Gazelle Gecko Griffin Hare Hawk Hedgehog Heron Ibex Jaguar Kestrel Kingfisher Koala
    Lark Leopard Lion Llama Lynx Meerkat Moose Narwhal Ocelot Orca Osprey Otter Owl Pelican
    Penguin Phoenix Puffin Puma Seal Sparrow Squirrel Swan Tiger Toucan Turtle Wolf Wren
""")
# Leaving out the others avoids every number that gets sniggered at.
DIGITS = "234579"


def alias(random: Random, digits: int = 2) -> str:
    """No username that a person chooses has a space, so nobody can take or probe for an alias."""
    number = "".join(random.choices(DIGITS, k=digits))
    return f"{random.choice(ADJECTIVES)} {random.choice(ANIMALS)} {number}"


def team_names(random: Random, count: int) -> list[str]:
    """All different, and each with its own animal for as long as those last."""
    animals = random.sample(ANIMALS, len(ANIMALS))
    adjectives = random.sample(ADJECTIVES, len(ADJECTIVES))
    names = []
    for number in range(count):
        lap, place = divmod(number, len(animals))
        names.append(f"Team {adjectives[(place + lap) % len(adjectives)]} {animals[place]}")
    return names
