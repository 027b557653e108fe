"""A school's settings: its name, its calendar and its blocked words."""
