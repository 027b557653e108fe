"""An `Analysis` as JSON, and back."""

from dataclasses import asdict, replace
from typing import Any

from games.rules import Clue
from games.solver.findings import (
    Analysis,
    Conflict,
    Deductions,
    GuessQuality,
    Judgement,
    Knowledge,
    Luck,
    Step,
)

Stored = dict[str, Any]


def dump(analysis: Analysis) -> Stored:
    return asdict(analysis)


def load(stored: Stored) -> Analysis:
    return Analysis(stored["start"], tuple(map(_step, stored["steps"])))


def _step(stored: Stored) -> Step:
    after = stored["after"]
    return Step(
        stored["before"],
        Knowledge(after["count"], tuple(after["short_list"]), _deductions(after["deductions"])),
        _deductions(stored["learned"]),
        stored["judgement"] and _judgement(stored["judgement"]),
        stored["luck"] and Luck(stored["luck"]),
    )


def _deductions(stored: Stored) -> Deductions:
    return Deductions(stored["ruled_out"], stored["ruled_in"], tuple(map(tuple, stored["placed"])))


def _judgement(stored: Stored) -> Judgement:
    conflict = stored["conflict"] and _conflict(**stored["conflict"])
    return replace(Judgement(**stored), verdict=GuessQuality(stored["verdict"]), conflict=conflict)


def _conflict(turn: int, clue: list[int], would_get: list[int], reused: str) -> Conflict:
    return Conflict(turn, Clue(*clue), Clue(*would_get), reused)
