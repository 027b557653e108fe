"""The topics of `core.live` that are about the lobby."""

# Who is waiting on Play someone. Each reader's list is drawn for them alone.
WAITING_LIST = "waiting-list"
