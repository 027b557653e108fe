"""How to play: a guided game that keeps nothing, and needs no account or script."""
