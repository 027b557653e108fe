"""Watching a fixture as it is played."""
