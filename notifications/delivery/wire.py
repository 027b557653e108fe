"""The message as it goes on the wire."""

import secrets
from email.policy import Compat32
from typing import Any

from django.core.mail import EmailMultiAlternatives

LONGEST_LINE = 998  # RFC 5322, section 2.1.1.


class PlainHeaders(Compat32):
    """Does not refold a plain header, so that a link in it reaches the mail program intact."""

    def fold_binary(self, name: str, value: str) -> bytes:
        lines = f"{name}: {value}".split("\n")  # Django has folded a long subject already.
        if all(line.isascii() and len(line) <= LONGEST_LINE for line in lines):
            return "".join(line + self.linesep for line in lines).encode()
        return super().fold_binary(name, value)


class Message(EmailMultiAlternatives):
    def message(self) -> Any:
        message = super().message()
        message.policy = PlainHeaders()
        if message.is_multipart():
            # Left to choose, the email package compiles a new regular expression every time.
            message.set_boundary(secrets.token_hex(12))
        return message
