"""Puzzles for the public pages.

One takes about as long to make as its page does to draw, so none is kept and none is counted.
"""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from core import limits
from core.http import View
from games.rules import CodeSpace
from games.solver.puzzles import (
    CountQuestion,
    MiscountPuzzle,
    NoPuzzle,
    Puzzle,
    new_count_question,
)
from puzzles import hooks

LAST_NUMBER = 99_999

AnyPuzzle = TypeVar("AnyPuzzle", Puzzle, MiscountPuzzle, CountQuestion)
Maker = Callable[[CodeSpace, int, str], AnyPuzzle]


def any_number() -> int:
    return 1 + secrets.randbelow(LAST_NUMBER)


def space_for(request: HttpRequest, space: CodeSpace) -> CodeSpace:
    """Without the words that this person's school has blocked."""
    if not (space.is_words and request.user.is_authenticated):
        return space
    blocked = frozenset(word for words in hooks.blocked_words for word in words(request.user))
    return replace(space, blocked_words=blocked)


def make(maker: Maker[AnyPuzzle], space: CodeSpace, level: int, seed: str) -> AnyPuzzle:
    """The same for everyone, unless that one has a blocked word in it."""
    usual = maker(replace(space, blocked_words=frozenset()), level, seed)
    if not space.blocked_words or space.blocked_words.isdisjoint(_codes_in(usual)):
        return usual
    return maker(space, level, seed)


def count_question(space: CodeSpace, _level: int, seed: str) -> CountQuestion:
    """Counting has no levels."""
    return new_count_question(space, seed)


def explaining_refusals(view: View) -> View:
    @wraps(view)
    def explained(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except limits.TooManyTries as refusal:
            return render(request, "429.html", {"advice": refusal.advice}, status=429)
        except NoPuzzle:
            message = _("Your school has blocked too many words for that. Try digits or pictures.")
            messages.error(request, message)
            return redirect("puzzles:index")

    return explained


def _codes_in(puzzle: Puzzle | MiscountPuzzle | CountQuestion) -> Iterable[str]:
    if isinstance(puzzle, CountQuestion):
        return puzzle.secret, puzzle.guess
    secret = puzzle.answer if isinstance(puzzle, Puzzle) else puzzle.secret
    return secret, *(guess for guess, _clue in puzzle.clues)
