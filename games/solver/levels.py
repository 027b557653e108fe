from enum import StrEnum, auto


class Level(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    STRONG = auto()
    PERFECT = auto()
