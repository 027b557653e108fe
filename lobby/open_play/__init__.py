"""Play someone: games between people who do not know each other."""
