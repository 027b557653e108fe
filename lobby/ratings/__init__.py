"""Ratings from the games of Play someone, and the leaderboard."""
