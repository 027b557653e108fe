"""Mail on the console, for a site with no mail server."""

from django.core.mail import EmailMessage
from django.core.mail.backends import console

RULE = "-" * 72


class EmailBackend(console.EmailBackend):
    """Prints the text as it was written, so that a link can be copied whole."""

    def write_message(self, message: EmailMessage) -> None:
        heading = f"To: {', '.join(message.to)}\nSubject: {message.subject}"
        text = f"{RULE}\n{heading}\n\n{message.body.strip()}\n{RULE}\n"
        # A console that cannot show a character must not make the mail fail.
        encoding = getattr(self.stream, "encoding", None) or "utf-8"
        self.stream.write(text.encode(encoding, "replace").decode(encoding))
