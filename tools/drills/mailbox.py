"""A real SMTP server on loopback, which keeps what it is sent and can be stopped."""

import asyncio
import email.policy
import logging
import re
from email import message_from_bytes
from email.message import EmailMessage
from typing import Any
from urllib.parse import urlsplit

from aiosmtpd.controller import Controller

from tools.drills.processes import LOOPBACK, free_port

# A slow answer leaves time to kill a worker that has handed a mail over but not recorded that.
ANSWER_SECONDS = 0.05


class Mailbox:
    def __init__(self) -> None:
        logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd narrates every command.
        self.port = free_port()
        self.url = f"smtp://{LOOPBACK}:{self.port}"
        self.messages: list[EmailMessage] = []
        self._controller: Controller | None = None

    def start(self) -> None:
        self._controller = Controller(
            self, hostname=LOOPBACK, port=self.port, server_hostname="mail.test", ready_timeout=30
        )
        self._controller.start()

    def stop(self) -> None:
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        self.messages.append(message_from_bytes(envelope.content, policy=email.policy.default))
        await asyncio.sleep(ANSWER_SECONDS)
        return "250 OK"

    def message_ids(self) -> list[str]:
        return [str(message["Message-ID"]).strip() for message in self.messages]

    def confirmation_path(self, address: str) -> str | None:
        for message in self.messages:
            body = message.get_body(["plain"]) if message["To"] == address else None
            if body and (link := re.search(r"\S+/confirm-email/\S+", body.get_content())):
                return urlsplit(link[0]).path
        return None
