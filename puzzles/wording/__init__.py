"""What a puzzle says, in words that a nine-year-old can read."""
