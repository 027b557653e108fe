class Refused(Exception):
    """An action that changed nothing. The message tells the player why, and what to do."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Stale(Refused):
    """The game has moved on since the form was shown."""


class AlreadyTried(Refused):
    """A repeated guess, which goes through once it is confirmed."""

    def __init__(self, message: str, guess: str) -> None:
        super().__init__(message)
        self.guess = guess


class NotPlaying(Exception):
    """There is no such game, or this person is not in it. They are not told which."""
