"""Matches and leagues, as plain values and functions. Nothing here knows of the site."""
