"""Looking back over a finished game: what each guess told, and how well it was chosen."""
