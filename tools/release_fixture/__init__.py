"""Makes the populated database that a release leaves in `tests/releases/`."""
