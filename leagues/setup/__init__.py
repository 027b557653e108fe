"""Drafting a league, entering it, and publishing it."""
