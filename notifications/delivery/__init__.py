"""Taking mail out of the outbox and handing it to the mail server."""
