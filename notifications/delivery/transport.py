"""One connection to the mail server, kept for as long as there is mail to send."""

import logging
from contextlib import suppress
from time import monotonic

from django.core.mail import EmailMessage, get_connection

from notifications.delivery.failures import Failure, classify
from notifications.models import Fault

logger = logging.getLogger(__name__)

# While the server is out, mail fails at once rather than each waiting for its own timeout.
OUTAGE_SECONDS = 20
SILENCES_THAT_MEAN_AN_OUTAGE = 3


class Transport:
    def __init__(self) -> None:
        self._backend = get_connection()
        self._outage: Failure | None = None
        self._outage_ends = 0.0
        self._silences = 0

    def send(self, message: EmailMessage) -> Failure | None:
        """Hand over one message, and say what went wrong, if anything did."""
        if monotonic() < self._outage_ends:
            return self._outage
        try:
            self._backend.open()
        except Exception as error:
            return self._begin_outage(classify(error, connecting=True))
        try:
            self._backend.send_messages([message])
        except Exception as error:
            return self._recover(error)
        self._silences = 0
        return None

    def close(self) -> None:
        # Whatever was sent has been acknowledged already, so a failed goodbye loses nothing.
        with suppress(OSError):
            self._backend.close()

    def _recover(self, error: Exception) -> Failure:
        failure = classify(error)
        # smtplib reports a timeout as a disconnection, raised while handling the timeout.
        silent = isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError)
        self._silences = self._silences + 1 if silent else 0
        if self._silences >= SILENCES_THAT_MEAN_AN_OUTAGE:
            return self._begin_outage(failure)
        if failure.fault is Fault.BROKEN:
            logger.error("A message could not be encoded", exc_info=error)
        self.close()  # Some servers hang up after a refusal. The next message starts afresh.
        return failure

    def _begin_outage(self, failure: Failure) -> Failure:
        self.close()
        self._outage, self._outage_ends = failure, monotonic() + OUTAGE_SECONDS
        return failure
