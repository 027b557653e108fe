"""Where puzzles reaches up. Upper apps add their functions at start-up."""

from collections.abc import Callable, Iterable

from accounts.models import User

# (whoever is signed in) -> the words that their puzzles and printed sheets must leave out.
blocked_words: list[Callable[[User], Iterable[str]]] = []
