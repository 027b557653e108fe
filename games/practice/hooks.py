from collections.abc import Callable, Iterable

from accounts.models import User

# (a player) -> the words that their practice games must leave out.
blocked_words: list[Callable[[User], Iterable[str]]] = []
