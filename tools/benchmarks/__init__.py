"""Measurements against the targets in docs/performance.md. `scripts/bench` runs them."""
