"""The game in plain words, shared by pages and mail."""
