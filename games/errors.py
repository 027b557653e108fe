from core.errors import Refused


class AlreadyTried(Refused):
    """A repeated guess, which goes through once it is confirmed."""

    def __init__(self, message: str, guess: str) -> None:
        super().__init__(message)
        self.guess = guess


class NotPlaying(Exception):
    """There is no such game, or this person is not in it. They are not told which."""
