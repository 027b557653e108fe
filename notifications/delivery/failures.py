"""Whose fault a failed send is. When in doubt it is ours, because that suppresses nobody."""

import re
import smtplib
from dataclasses import dataclass

from notifications.models import Fault

# Enhanced status codes (RFC 3463, RFC 7505) without their class: 5.1.1 is "1.1".
ENHANCED_CODE = re.compile(r"\s*#?[45]\.(\d{1,3}\.\d{1,3})\b")
BAD_DESTINATION = {"1.1", "1.2", "1.3", "1.6", "1.10", "2.1"}
MAILBOX_TROUBLE = {"2.0", "2.2"}
SAYS_NOTHING = {"", "0.0", "1.0", "5.0"}

# For servers that give no useful enhanced code.
ABOUT_US = re.compile(r"sender|relay|polic|spam|block|blacklist|authenticat|denied|rate limit")
ABOUT_QUOTA = re.compile(r"quota|mailbox (is )?(full|busy)")
ABOUT_RECIPIENT = re.compile(
    r"(unknown|invalid|no such|bad) (user|recipient|mailbox|address)"
    r"|(user|recipient|mailbox|address|account) (is )?(unknown|not found|unavailable|disabled)"
    r"|does ?n.t exist|unroute?able"
)


@dataclass(frozen=True)
class Failure:
    fault: Fault
    detail: str


def classify(error: Exception, *, connecting: bool = False) -> Failure:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, reply)] = error.recipients.values()
        return _from_reply(code, reply, about_recipient=True)
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return Failure(Fault.REFUSED, _quote(error.smtp_code, error.smtp_error))
    if isinstance(error, smtplib.SMTPDataError):
        return _from_reply(error.smtp_code, error.smtp_error, about_recipient=False)
    if isinstance(error, smtplib.SMTPResponseException):
        return Failure(_our_fault(error.smtp_code), _quote(error.smtp_code, error.smtp_error))
    if isinstance(error, smtplib.SMTPNotSupportedError):
        return Failure(Fault.REFUSED, str(error))
    if isinstance(error, OSError) or connecting:
        return Failure(Fault.SERVER_DOWN, f"{type(error).__name__}: {error}")
    # The words of an arbitrary exception might quote the mail, so only its name is kept.
    return Failure(Fault.BROKEN, type(error).__name__)


def _from_reply(code: int, reply: bytes | str, *, about_recipient: bool) -> Failure:
    text = _text(reply)
    status = match[1] if (match := ENHANCED_CODE.match(text)) else ""
    # An address such as spam@example.org must not be read as the server's reason.
    words = re.sub(r"\S+@\S+ ?", "", text).lower()
    may_read_words = about_recipient and status in SAYS_NOTHING and not ABOUT_US.search(words)

    if code == 421 or "sender" in words:
        fault = _our_fault(code)
    elif status in MAILBOX_TROUBLE or (may_read_words and ABOUT_QUOTA.search(words)):
        fault = Fault.MAILBOX
    elif status in BAD_DESTINATION or (may_read_words and ABOUT_RECIPIENT.search(words)):
        fault = Fault.NO_SUCH_ADDRESS if code >= 500 else Fault.MAILBOX
    else:
        fault = _our_fault(code)
    return Failure(fault, _quote(code, reply))


def _our_fault(code: int) -> Fault:
    return Fault.REFUSED if code >= 500 else Fault.SERVER_DOWN


def _quote(code: int, reply: bytes | str) -> str:
    # A spam filter may quote the link that it disliked, and that may be a reset link.
    words = re.sub(r"https?://\S+", "[link]", _text(reply).replace("\0", ""))
    return " ".join([str(code), *words.split()])


def _text(reply: bytes | str) -> str:
    return reply.decode(errors="replace") if isinstance(reply, bytes) else reply
