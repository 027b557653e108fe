"""Work that a teacher sets: puzzles, or games against the computer, with a due date."""
