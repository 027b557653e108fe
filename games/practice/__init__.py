"""Games against the computer, with hints, and the welcome page's game for visitors."""
