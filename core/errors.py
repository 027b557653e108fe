class Refused(Exception):
    """An action that changed nothing. The message tells the person why, and what to do."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Stale(Refused):
    """Things have moved on since the form was shown."""
