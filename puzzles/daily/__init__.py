"""The daily puzzle: one classic secret for everyone on a date."""
